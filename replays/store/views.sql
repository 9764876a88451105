-- The file gets these for other clients, except where a user has taken the name. felted itself
-- reads temporary copies of them.
CREATE VIEW IF NOT EXISTS summaries AS
SELECT game_no, player, currency, buy_in, entrants, place, payout, prize, bounties, ticket
FROM tournaments WHERE place IS NOT NULL;

-- Each pot's chips go from those who paid into it, in equal parts, to its winners.
CREATE VIEW IF NOT EXISTS transfers AS
SELECT hand_no, loser.player AS loser, taker.player AS winner,
    sum((least(loser.put_in, cap) - floor) / ways) AS chips
FROM (SELECT hand_no, floor, cap, len(winners) AS ways, unnest(winners) AS taken_by FROM pots) AS pot
    JOIN seats AS loser USING (hand_no) JOIN seats AS taker USING (hand_no)
WHERE loser.put_in > floor AND loser.seat != taken_by AND taker.seat = taken_by
GROUP BY ALL;

CREATE VIEW IF NOT EXISTS knockouts AS SELECT * FROM attempts WHERE share > 0;

-- What a profile is made from: no-limit hold'em hands that the player was dealt into and able to
-- play. A failed bot's folds say nothing of its style.
CREATE VIEW IF NOT EXISTS plays AS
SELECT seats.*, game_no, big_blind,
    CASE
        WHEN stack < 10 * big_blind THEN 'under 10 bb'
        WHEN stack < 25 * big_blind THEN '10–25 bb'
        WHEN stack < 60 * big_blind THEN '25–60 bb'
        ELSE '60 bb and up'
    END AS depth
FROM seats JOIN hands USING (hand_no)
WHERE stack > 0 AND NOT failed AND variant = 'no-limit hold''em';

CREATE VIEW IF NOT EXISTS decisions AS
SELECT actions.*, player, position, depth,
    CASE
        WHEN faced < 0.4 THEN 'under 40%'
        WHEN faced < 0.7 THEN '40–70%'
        WHEN faced <= 1.1 THEN '70–110%'
        WHEN faced > 1.1 THEN 'over 110%'
    END AS bet_size,
    put_in = stack AND step = last_step AS all_in
FROM actions JOIN plays USING (hand_no, seat)
WHERE kind IN ('fold', 'call', 'raise');
