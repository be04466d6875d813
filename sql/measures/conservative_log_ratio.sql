-- Formula: log2(r2 p / (r1 (1 - p))), with p at the cautious end of the exact interval for o11 / c1
-- Use: The value nearest 0 in log_ratio's 99.9% confidence interval. Discounts small counts, and is 0 where the
--     evidence is too thin.
-- Reference: Evert (2022), Measuring keyness
-- Order: 260

-- The probability beyond each end of the interval, with Bonferroni's correction.
create macro tail(tests, alpha) as alpha::double / 2 / greatest(tests, 1);

-- The exact interval (Clopper and Pearson 1934) begins at a quantile of Beta(a, b), for which DuckDB has no function.
-- It is sought as y = ln(p / (1 - p)) - ln(a / b). As in fisher.sql, each step maps a list of one struct.

-- 1. A pair that is rarer than expected is an attracted one with the two rows swapped. One at chance gives null.
create macro beta_shape(probability) as case
    when cross_difference > 0 then [{ 'a': greatest(o11, 0.5), 'b': o21 + 1, 'rows': r2 / r1, 'tail': probability }]
    when cross_difference < 0 then [{ 'a': greatest(o21, 0.5), 'b': o11 + 1, 'rows': r1 / r2, 'tail': probability }]
end;

-- The log density of y is peak + fall(y). Written like this, no large terms cancel.
create macro ln_1p(x) as ln_ratio(1 + x, 1, x);
create macro peak(a, b) as ln(a * b / (a + b)) + list_dot_product(
    list_transform([a + b, a, b], lambda size: stirling_rest(size)), [1e0, -1e0, -1e0]
);
create macro fall(a, b, y) as -a * ln_1p(b / (a + b) * (exp(-y) - 1)) - b * ln_1p(a / (a + b) * (exp(y) - 1));
create macro slope(t) as (1 - exp(t['y'])) / (1 / t['a'] + exp(t['y']) / t['b']);

-- 2. Start from Paulson's cube-root approximation. Where a is too small for that, the tail is nearly exponential.
create macro rough_z(ln_tail) as sqrt(-2 * ln_tail - ln(2 * pi() * (-2 * ln_tail - 2)));
create macro with_goal(shape) as list_transform(shape, lambda t: {
    'a': t['a'], 'b': t['b'], 'rows': t['rows'], 'goal': ln(t['tail']) - peak(t['a'], t['b']),
    'u': 1 / (9 * t['a']), 'v': 1 / (9 * t['b']), 'z': rough_z(ln(t['tail']))
});
create macro cube_root(u, v, z) as (pow(1 - u, 2) - z * z * u) / (
    (1 - u) * (1 - v) + z * sqrt(greatest(pow(1 - u, 2) * v + pow(1 - v, 2) * u - z * z * u * v, 0))
);
create macro first_guess(shape) as list_transform(with_goal(shape), lambda t: {
    'a': t['a'], 'b': t['b'], 'rows': t['rows'], 'goal': t['goal'],
    'y': greatest(
        3 * ln(greatest(cube_root(t['u'], t['v'], t['z']), 1e-100)),
        (t['goal'] + ln(t['a']) - (t['a'] + t['b']) * ln_1p(t['a'] / t['b'])) / t['a']
    )
});

-- 3. The area below y, by 12-point Gauss-Laguerre quadrature. Each weight includes the factor e^node.
create macro nodes() as [
    1.157221173580e-1, 6.117574845151e-1, 1.512610269776e0, 2.833751337744e0,
    4.599227639418e0, 6.844525453115e0, 9.621316842457e0, 1.300605499331e1,
    1.711685518746e1, 2.215109037940e1, 2.848796725098e1, 3.709912104447e1
];
create macro weights() as [
    2.972096360444e-1, 6.964629804306e-1, 1.107781394616e0, 1.538464239043e0,
    1.998327606274e0, 2.500745769101e0, 3.065321518282e0, 3.723289110783e0,
    4.529814029982e0, 5.597258461835e0, 7.212995460926e0, 1.054383746191e1
];
create macro with_area(guess) as list_transform(guess, lambda t: {
    'a': t['a'], 'b': t['b'], 'rows': t['rows'], 'goal': t['goal'], 'y': t['y'],
    'height': exp(fall(t['a'], t['b'], t['y'])),
    'area': list_dot_product(weights, list_transform(
        list_transform(nodes, lambda node: t['y'] - node / (2 * slope(t))),
        lambda place: exp(fall(t['a'], t['b'], place))
    )) / (2 * slope(t))
});

-- 4. A step of Halley's method on the log of the area. Two are enough.
create macro improved(guess) as list_transform(with_area(guess), lambda t: {
    'a': t['a'], 'b': t['b'], 'rows': t['rows'], 'goal': t['goal'],
    'y': t['y'] - t['area'] / (
        ratio(t['height'], ln(t['area']) - t['goal']) - (slope(t) * t['area'] - t['height']) / 2
    )
});

-- Adding 0 turns -0 into 0.
create macro exact_end(probability) as sign(cross_difference) * greatest(list_transform(
    improved(improved(first_guess(beta_shape(probability)))), lambda t: t['y'] + ln(t['rows'] * t['a'] / t['b'])
)[1], 0) / ln(2) + 0;

-- The normal quantile with an upper tail of p < 0.075, from r = √(-ln p) (Wichura 1988, algorithm AS 241).
create macro polynomial(x, a, b, c, d, e, f, g, h) as (
    ((((((a * x + b) * x + c) * x + d) * x + e) * x + f) * x + g) * x + h
);
create macro near_quantile(x) as polynomial(
    x,
    0.0007745450142783414e0, 0.022723844989269184e0, 0.2417807251774506e0, 1.2704582524523684e0,
    3.6478483247632045e0, 5.769497221460691e0, 4.630337846156546e0, 1.4234371107496835e0
) / polynomial(
    x,
    1.0507500716444169e-09, 0.0005475938084995345e0, 0.015198666563616457e0, 0.14810397642748008e0,
    0.6897673349851e0, 1.6763848301838038e0, 2.053191626637759e0, 1.0e0
);
create macro far_quantile(x) as polynomial(
    x,
    2.0103343992922881e-07, 2.7115555687434876e-05, 0.0012426609473880784e0, 0.026532189526576124e0,
    0.29656057182850487e0, 1.7848265399172913e0, 5.463784911164114e0, 6.657904643501103e0
) / polynomial(
    x,
    2.0442631033899397e-15, 1.421511758316446e-07, 1.8463183175100548e-05, 0.0007868691311456133e0,
    0.014875361290850615e0, 0.1369298809227358e0, 0.599832206555888e0, 1.0e0
);
create macro tail_quantile(r) as case when r <= 5 then near_quantile(r - 1.6) else far_quantile(r - 5) end;

create macro critical_z(tests, alpha) as tail_quantile(sqrt(-ln(tail(tests, alpha))));

-- CQPweb's interval is the normal approximation.
create macro standard_error() as sqrt((1 / nonzero(o11) - 1 / nonzero(r1)) + (1 / nonzero(o21) - 1 / nonzero(r2)));
create macro towards_zero(x, distance) as sign(x) * greatest(abs(x) - distance, 0);
create macro normal_end(z) as towards_zero(log2(relative_risk), z * standard_error / ln(2));

create macro conservative_log_ratio(tests) as exact_end(tail(tests, 0.001));

create macro conservative_log_ratio(tests, alpha) as exact_end(tail(tests, alpha));

create macro conservative_log_ratio(tests, alpha, interval_kind) as case
    when interval_kind = 'normal' then normal_end(critical_z(tests, alpha))
    else error('The last argument of conservative_log_ratio is normal. Leave it out for the exact interval.')
end;

select exact_end(tail(1, 0.001))
