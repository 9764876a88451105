-- The enumerations, which every version of the store shares.
CREATE TYPE street AS ENUM ('preflop', 'flop', 'turn', 'river');
CREATE TYPE kind AS ENUM ('fold', 'call', 'raise', 'ante', 'small blind', 'big blind');
CREATE TYPE seat_position AS ENUM ('early', 'middle', 'cutoff', 'button', 'small blind', 'big blind');
