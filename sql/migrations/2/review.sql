-- A reviewer's doubt is not final.
update coded_rounds.outcomes set is_final = false
where verdict = 'doubt'
