-- Formula: -log10 Σ C(c1, k) C(c2, r1 - k) / C(n, r1), over k ≥ o11
-- Use: Fisher's exact test, one-sided: 3 is p = 0.001. Right at any frequency, and the slowest measure.
-- Reference: Pedersen (1996), Fishing for exactness
-- Order: 90

-- Each numbered step maps a list of one struct, which is how an expression can name its intermediate results.

-- A table's log probability is its margins' part plus its four cells' parts (Loader 2000, Fast and accurate
-- computation of binomial probabilities). Unlike nine log factorials, these do not cancel in the billions.
create macro margins_part() as list_dot_product(
    list_transform([r1, r2, c1, c2, n], lambda margin: stirling_rest(margin)), [1e0, 1e0, 1e0, 1e0, -1e0]
);
create macro cell_part(o, e, difference) as -o_ln_ratio(o, e, difference) - stirling_rest(o);

-- 1. Sum away from the mode, where the terms shrink. Unless the pair is more frequent than expected, that is the other
-- tail, k < o11. Both start at a table a, b, c, d and move along by adding to a and d, and taking from b and c.
create macro first_table() as list_transform(
    [{ 'o': [o11, o12, o21, o22], 'e': [e11, e12, e21, e22], 'gap': excess, 'margins': margins_part }],
    lambda t: case
        when t['gap'] >= 0.5
            then {
                'a': t['o'][1], 'b': t['o'][2], 'c': t['o'][3], 'd': t['o'][4],
                'e': t['e'], 'gap': t['gap'], 'margins': t['margins'], 'upper': true
            }
        when t['gap'] < 0.5
            then {
                'a': t['o'][2] + 1, 'b': t['o'][1] - 1, 'c': t['o'][4] - 1, 'd': t['o'][3] + 1,
                'e': list_select(t['e'], [2, 1, 4, 3]), 'gap': 1 - t['gap'], 'margins': t['margins'], 'upper': false
            }
    end
);

-- 2. The tail ends when a cell is empty or the terms fall below e^-21 of the first. They shrink at least as fast as
-- the first two do, and are negligible after 6.5 standard deviations and a margin for skew. It is -1 for an empty tail.
create macro last_step(a, b, c, d) as ceil(least(
    b, c,
    21 / greatest(ln((a + 1) * (d + 1) / greatest(b * c, 1)), 1e-9),
    6.5 / sqrt(1 / (a + 1) + 1 / (b + 2) + 1 / (c + 2) + 1 / (d + 1)) + 10
));
create macro measured_tail() as list_transform(
    first_table, lambda t: { 'first': t, 'last': last_step(t['a'], t['b'], t['c'], t['d']) }
);

-- 3. A long tail is smooth, so it is sampled at a stride. No pair needs more than 256 terms, whatever its counts.
create macro stride(last) as greatest(floor(last / 128), 1);
create macro cells_part(t, k) as (
    cell_part(t['a'] + k, t['e'][1], t['gap'] + k) + cell_part(t['b'] - k, t['e'][2], -t['gap'] - k)
    + cell_part(t['c'] - k, t['e'][3], -t['gap'] - k) + cell_part(t['d'] + k, t['e'][4], t['gap'] + k)
);
create macro log_terms() as list_transform(
    measured_tail,
    lambda t: {
        'upper': t['first']['upper'],
        'margins': t['first']['margins'],
        'stride': stride(t['last']),
        'terms': list_transform(
            generate_series(0, t['last']::bigint, stride(t['last'])::bigint), lambda k: cells_part(t['first'], k)
        )
    }
);

-- 4. Trapezoid sums at strides h, 2h and 4h, extrapolated in h² to stride 1 (Richardson), give the i-th term this
-- weight. Every weight is 1 when h is.
create macro trapezoid_weight(i, h, x) as h * (
    (x - 4) * (x - 16) / 45 - (i % 2 = 1)::int * (x - 1) * (x - 16) / 18 + (i % 4 = 1)::int * (x - 1) * (x - 4) / 45
);
create macro weight(i, h) as trapezoid_weight(i, h, 1 / (h * h)) / (1 + (i = 1)::int) + (i = 1)::int / 2;
create macro log_tail() as list_transform(
    log_terms,
    lambda t: {
        'upper': t['upper'],
        'ln': t['margins'] + t['terms'][1] + ln(list_sum(list_transform(
            generate_series(1, len(t['terms'])), lambda i: weight(i, t['stride']) * exp(t['terms'][i] - t['terms'][1])
        )))
    }
);

-- 5. For the other tail q, the score is -log10(1 - q).
create macro complement(q) as ln_ratio(1, 1 - q, q);

select
    list_transform(
        log_tail,
        lambda t: case
            when t['upper'] then -t['ln']
            when not t['upper'] then coalesce(complement(exp(t['ln'])), 0)
        end
    )[1] / ln(10)
