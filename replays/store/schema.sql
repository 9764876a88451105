-- Version 2 of the store. docs/store.md describes every column. A migration runs this too.
CREATE TABLE IF NOT EXISTS felted (format VARCHAR, version INTEGER);

CREATE TABLE IF NOT EXISTS games (
    game_no INTEGER, key VARCHAR, game VARCHAR, room VARCHAR, series VARCHAR,
    title VARCHAR, source VARCHAR, started TIMESTAMP
);
CREATE TABLE IF NOT EXISTS results (game_no INTEGER, player VARCHAR, chips BIGINT, failure VARCHAR);
CREATE TABLE IF NOT EXISTS statements (game_no INTEGER, statement VARCHAR);
CREATE TABLE IF NOT EXISTS tournaments (
    game_no INTEGER, game VARCHAR, room VARCHAR, title VARCHAR, player VARCHAR, started TIMESTAMP,
    kind VARCHAR, entrants BIGINT, place BIGINT,
    currency VARCHAR, price DOUBLE, entries INTEGER, buy_in DOUBLE, fees DOUBLE,
    payout_currency VARCHAR, payout DOUBLE, prize DOUBLE, bounties DOUBLE,
    ticket DOUBLE, tickets INTEGER, itm BOOLEAN,
    hands INTEGER, knockouts INTEGER, shares DOUBLE, attempts INTEGER,
    paid_knockouts INTEGER, rush_knockouts INTEGER,
    final_table BOOLEAN, arrival_chips BIGINT, arrival_bb DOUBLE,
    knockouts_9_6 INTEGER, knockouts_5_4 INTEGER, knockouts_3_2 INTEGER, estimates VARCHAR[]
);
CREATE TABLE IF NOT EXISTS hands (
    hand_no INTEGER, game_no INTEGER, hand VARCHAR, played TIMESTAMP, stage VARCHAR,
    variant VARCHAR, button TINYINT, big_blind BIGINT, board VARCHAR, pot BIGINT
);
CREATE TABLE IF NOT EXISTS seats (
    hand_no INTEGER, seat TINYINT, player VARCHAR, stack BIGINT, position seat_position,
    hole VARCHAR, hand_class VARCHAR, shown_ranks VARCHAR, failed BOOLEAN,
    put_in BIGINT, payout BIGINT,
    vpip BOOLEAN, pfr BOOLEAN, reraise BOOLEAN, cbet BOOLEAN, saw_flop BOOLEAN, showdown BOOLEAN,
    won BOOLEAN, steal BOOLEAN, fold_to_steal BOOLEAN, fold_to_reraise BOOLEAN,
    fold_to_cbet BOOLEAN, last_street street, last_step INTEGER
);
CREATE TABLE IF NOT EXISTS actions (
    hand_no INTEGER, step INTEGER, seat TINYINT, street street, kind kind,
    amount BIGINT, paid BIGINT, think DOUBLE,
    pot BIGINT, to_call BIGINT, raises INTEGER, faced DOUBLE, checked BOOLEAN
);
CREATE TABLE IF NOT EXISTS eliminations (
    game_no INTEGER, hand_no INTEGER, hand VARCHAR, victim VARCHAR, winners VARCHAR[],
    cause VARCHAR, returned BOOLEAN
);
CREATE TABLE IF NOT EXISTS attempts (hand_no INTEGER, player VARCHAR, victim VARCHAR, share DOUBLE);
CREATE TABLE IF NOT EXISTS bounties (
    game_no INTEGER, hand_no INTEGER, victim VARCHAR, winner VARCHAR, amount DOUBLE
);
CREATE TABLE IF NOT EXISTS pots (
    hand_no INTEGER, name VARCHAR, chips BIGINT, floor BIGINT, cap BIGINT, winners TINYINT[]
);
CREATE TABLE IF NOT EXISTS showdowns (
    hand_no INTEGER, seat TINYINT, made VARCHAR, equity DOUBLE, expected DOUBLE
);

CREATE OR REPLACE VIEW summaries AS
SELECT game_no, player, currency, buy_in, entrants, place, payout, prize, bounties, ticket
FROM tournaments WHERE place IS NOT NULL;

-- Each pot's chips go from those who paid into it, in equal parts, to its winners.
CREATE OR REPLACE VIEW transfers AS
SELECT hand_no, loser.player AS loser, taker.player AS winner,
    sum((least(loser.put_in, cap) - floor) / ways) AS chips
FROM (SELECT hand_no, floor, cap, len(winners) AS ways, unnest(winners) AS taken_by FROM pots) AS pot
    JOIN seats AS loser USING (hand_no) JOIN seats AS taker USING (hand_no)
WHERE loser.put_in > floor AND loser.seat != taken_by AND taker.seat = taken_by
GROUP BY ALL;

CREATE OR REPLACE VIEW knockouts AS SELECT * FROM attempts WHERE share > 0;

-- What a profile is made from: no-limit hold'em hands that the player was dealt into and able to
-- play. A failed bot's folds say nothing of its style.
CREATE OR REPLACE VIEW plays AS
SELECT seats.*, game_no, big_blind,
    CASE
        WHEN stack < 10 * big_blind THEN 'under 10 bb'
        WHEN stack < 25 * big_blind THEN '10–25 bb'
        WHEN stack < 60 * big_blind THEN '25–60 bb'
        ELSE '60 bb and up'
    END AS depth
FROM seats JOIN hands USING (hand_no)
WHERE stack > 0 AND NOT failed AND variant = 'no-limit hold''em';

CREATE OR REPLACE VIEW decisions AS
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
