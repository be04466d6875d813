-- The notation that every measure is written in (Evert 2008). These macros are written out in place, never stored,
-- and those without parameters are used without parentheses.
--
--                 collocate   other collocates
--   base          o11         o12                r1
--   other bases   o21         o22                r2
--                 c1          c2                 n

-- Doubles, because products of counts overflow integers.
create macro o11() as frequency::double;
create macro r1() as base_frequency::double;
create macro c1() as collocate_frequency::double;
create macro n() as sample_size::double;

create macro r2() as n - r1;
create macro c2() as n - c1;
create macro o12() as r1 - o11;
create macro o21() as c1 - o11;
create macro o22() as r2 - o21;

-- What a formula divides by, or takes the log of, counts as 0.5 when it is empty.
create macro nonzero(x) as case when x = 0 then 0.5 else x end;

-- x / y, where x is 0 whenever y is: 0 / 0 is 0. Adding 1e-300 changes no other y, and is quicker to plan than `case`.
create macro ratio(x, y) as x / (y + 1e-300);

create macro e11() as ratio(r1 * c1, n);
create macro e12() as ratio(r1 * c2, n);
create macro e21() as ratio(r2 * c1, n);
create macro e22() as ratio(r2 * c2, n);

-- o11 o22 - o12 o21. Doubles are exact below 2^53, and 128-bit integers above it.
create macro cross_difference() as case
    when r1 * c1 < 9e15 then o11 * n - r1 * c1
    else (frequency::hugeint * sample_size::hugeint - base_frequency::hugeint * collocate_frequency::hugeint)::double
end;

-- o11 - e11, which is also e12 - o12, e21 - o21 and o22 - e22.
create macro excess() as ratio(cross_difference, n);

-- A two-sided statistic, made negative when the pair is rarer than expected.
create macro with_sign(statistic) as sign(cross_difference) * abs(statistic);

-- ln(x / y), given x - y. This identity keeps every digit when x and y are close, and is finite when one is 0.
create macro ln_ratio(x, y, difference) as 2 * asinh(difference / sqrt(4 * x * y + 1e-300));

-- o ln(o / e), given o - e. It is 0 when o is.
create macro o_ln_ratio(o, e, difference) as o * ln_ratio(o, e, difference);

-- o ln(o / e) - (o - e). Its two terms cancel when o is very close to e, where a Padé approximant takes over.
create macro deviance(o, e, difference) as case
    when abs(o - e) < 3e-5 * o then 1.5 * pow(difference, 2) / (2 * e + o)
    else o_ln_ratio(o, e, difference) - difference
end;

-- ln(o11 / e11).
create macro ln_association() as case
    when o11 = 0 then ln(0.5 / nonzero(e11))
    else ln_ratio(o11, e11, excess)
end;

-- -ln(x / n).
create macro information(x) as ln_ratio(n, x, n - x);

-- ln(x!) - (x ln x - x), by Stirling's series where the subtraction would lose digits.
create macro stirling_rest(x) as case
    when x > 1000 then ln(2 * pi() * x) / 2 + 1 / (12 * x)
    when x > 0 then lgamma(x + 1) - x * ln(x) + x
    else 0
end;

-- The base's rate of the collocate, over the rate of all other bases.
create macro relative_risk() as (nonzero(o11) / nonzero(r1)) / (nonzero(o21) / nonzero(r2));
