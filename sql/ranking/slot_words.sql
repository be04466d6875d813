-- The word of each slot.
-- Reads: slots
select $first_slot + slot as slot, relation, side, lemma, marginal from slots
order by slot
