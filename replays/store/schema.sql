-- Version 1 of the store. docs/store.md describes every column.
CREATE TABLE felted (format VARCHAR, version INTEGER);

CREATE TYPE street AS ENUM ('preflop', 'flop', 'turn', 'river');
CREATE TYPE kind AS ENUM ('fold', 'call', 'raise', 'ante', 'small blind', 'big blind');
CREATE TYPE seat_position AS ENUM ('early', 'middle', 'cutoff', 'button', 'small blind', 'big blind');

CREATE TABLE games (
    game_no INTEGER, key VARCHAR, game VARCHAR, room VARCHAR, series VARCHAR,
    title VARCHAR, source VARCHAR, started TIMESTAMP
);
CREATE TABLE results (game_no INTEGER, player VARCHAR, chips BIGINT, failure VARCHAR);
CREATE TABLE summaries (
    game_no INTEGER, player VARCHAR, currency VARCHAR, buy_in DOUBLE,
    entrants BIGINT, place BIGINT, payout DOUBLE
);
CREATE TABLE hands (
    hand_no INTEGER, game_no INTEGER, hand VARCHAR, played TIMESTAMP, stage VARCHAR,
    variant VARCHAR, button TINYINT, big_blind BIGINT, board VARCHAR, pot BIGINT
);
CREATE TABLE seats (
    hand_no INTEGER, seat TINYINT, player VARCHAR, stack BIGINT, position seat_position,
    hole VARCHAR, hand_class VARCHAR, shown_ranks VARCHAR, failed BOOLEAN,
    put_in BIGINT, payout BIGINT,
    vpip BOOLEAN, pfr BOOLEAN, reraise BOOLEAN, cbet BOOLEAN, saw_flop BOOLEAN, showdown BOOLEAN,
    won BOOLEAN
);
CREATE TABLE actions (
    hand_no INTEGER, step INTEGER, seat TINYINT, street street, kind kind,
    amount BIGINT, paid BIGINT, think DOUBLE,
    pot BIGINT, to_call BIGINT, raises INTEGER, faced DOUBLE
);
CREATE TABLE eliminations (
    game_no INTEGER, hand_no INTEGER, hand VARCHAR, victim VARCHAR, winners VARCHAR[],
    cause VARCHAR, returned BOOLEAN
);
CREATE TABLE attempts (hand_no INTEGER, player VARCHAR, victim VARCHAR, share DOUBLE);

CREATE VIEW knockouts AS SELECT * FROM attempts WHERE share > 0;

-- What a profile is made from: no-limit hold'em hands that the player was dealt into and able to
-- play. A failed bot's folds say nothing of its style.
CREATE VIEW plays AS
SELECT seats.*, game_no, big_blind,
    CASE
        WHEN stack < 10 * big_blind THEN 'under 10 bb'
        WHEN stack < 25 * big_blind THEN '10–25 bb'
        WHEN stack < 60 * big_blind THEN '25–60 bb'
        ELSE '60 bb and up'
    END AS depth
FROM seats JOIN hands USING (hand_no)
WHERE stack > 0 AND NOT failed AND variant = 'no-limit hold''em';

CREATE VIEW decisions AS
SELECT actions.*, player, position, depth,
    CASE
        WHEN faced < 0.4 THEN 'under 40%'
        WHEN faced < 0.7 THEN '40–70%'
        WHEN faced <= 1.1 THEN '70–110%'
        WHEN faced > 1.1 THEN 'over 110%'
    END AS bet_size
FROM actions JOIN plays USING (hand_no, seat)
WHERE kind IN ('fold', 'call', 'raise');
