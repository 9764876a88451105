-- The tables of version 3. docs/store.md describes every column. A migration runs this too.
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
    knockouts_9_6 INTEGER, knockouts_5_4 INTEGER, knockouts_3_2 INTEGER, estimates VARCHAR[],
    disagreements VARCHAR[]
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
CREATE TABLE IF NOT EXISTS reasons (hand_no INTEGER, step INTEGER, reasons VARCHAR);
