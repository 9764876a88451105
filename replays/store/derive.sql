-- Moves a batch from the new_* tables into the store, working out what each seat did. This is where
-- most of the scouting statistics are defined.
CREATE OR REPLACE TEMP TABLE faced_actions AS
SELECT hand_no, step, seat,
    enum_range(NULL::street)[street + 1]::street AS street,
    enum_range(NULL::kind)[kind + 1]::kind AS kind,
    amount, paid, think, pot, to_call, raises, faced, checked
FROM new_actions;

INSERT INTO actions BY NAME FROM faced_actions;

INSERT INTO seats (
    hand_no, seat, player, stack, position, hole, hand_class, shown_ranks, failed, put_in, payout,
    vpip, pfr, reraise, cbet, saw_flop, showdown, won,
    steal, fold_to_steal, fold_to_reraise, fold_to_cbet, last_street, last_step
)
WITH did AS (
    SELECT hand_no, seat,
        sum(paid) AS put_in,
        min(step) FILTER (street = 'preflop' AND kind IN ('fold', 'call', 'raise')) AS first_turn,
        min(step) FILTER (street = 'preflop' AND kind IN ('call', 'raise') AND paid > 0) AS entered,
        min(step) FILTER (street = 'preflop' AND kind = 'raise' AND raises = 0) AS opened,
        max(step) FILTER (street = 'preflop' AND kind = 'raise') AS last_raise,
        bool_or(kind = 'raise') FILTER (street = 'preflop' AND raises = 1) AS reraised,
        bool_or(kind = 'fold') FILTER (street = 'preflop' AND raises = 2) AS folded_to_two,
        bool_or(kind = 'raise') FILTER (street = 'flop' AND raises = 0) AS bet_flop,
        bool_or(kind = 'fold') FILTER (street = 'flop' AND raises = 1) AS folded_flop,
        min(street) FILTER (kind = 'fold') AS folded_on,
        max(street) AS last_street,
        max(step) AS last_step
    FROM faced_actions GROUP BY ALL
), seated AS (
    SELECT *, position IN ('cutoff', 'button', 'small blind') AS late
    FROM new_seats LEFT JOIN did USING (hand_no, seat)
), whole AS (
    SELECT hand_no,
        max(last_raise) AS final_raise,
        arg_max(coalesce(bet_flop, false), last_raise) AS continued,
        min(entered, 2) AS entries,
        min(opened) FILTER (late) AS late_raise,
        count(*) FILTER (put_in > 0 AND folded_on IS DISTINCT FROM 'preflop') > 1 AS flop_dealt,
        count(*) FILTER (put_in > 0 AND folded_on IS NULL) > 1 AS shown_down,
        max(put_in, 2) AS most
    FROM seated GROUP BY ALL
)
SELECT hand_no, seat, player, stack, position, hole, hand_class, shown_ranks, failed,
    coalesce(put_in, 0), payout,
    entered IS NOT NULL, last_raise IS NOT NULL, reraised,
    if(last_raise = final_raise, bet_flop, NULL),
    coalesce(flop_dealt AND put_in > 0 AND folded_on IS DISTINCT FROM 'preflop', false),
    coalesce(shown_down AND put_in > 0 AND folded_on IS NULL, false),
    -- Taking back one's own uncalled bet is not winning.
    payout > greatest(coalesce(put_in - most[2], 0), 0),
    if(late AND first_turn <= coalesce(entries[1], first_turn), opened IS NOT NULL, NULL),
    if(
        position IN ('small blind', 'big blind') AND late_raise = entries[1]
            AND first_turn > late_raise AND first_turn <= coalesce(entries[2], first_turn),
        entered IS NULL AND folded_on IS NOT NULL, NULL
    ),
    if(opened IS NOT NULL, folded_to_two, NULL),
    if(continued, folded_flop, NULL),
    last_street, last_step
FROM seated LEFT JOIN whole USING (hand_no)
ORDER BY hand_no, seat;
