"""Rooms, old formats and languages that can be recognised, so as to be refused by name."""

import re

_ROOMS = {
    "Bovada": r"Bovada Hand #",
    "Ignition": r"Ignition Hand #",
    "Bodog": r"Bodog(?:\.\w+| \w+)? Hand #",
    "partypoker": r"\*{5} (?:Party\w* )?Hand History [Ff]or Game|Game #\d+ starts\.",
    "Full Tilt": r"Full Tilt Poker Game #|FullTiltPoker Game #",
    "Betclic": r"Site: Betclic",
    "Unibet": r"Unibet Hand #|Game #\d+: Table .{1,40} - Unibet",
    "CoinPoker": r"CoinPoker Hand #",
    "SwC Poker": r"SwCPoker Hand #",
    "WPT Global": r"WPT Global",
    "PokerBros": r"PokerBros Hand #",
    "BetOnline": r"(?:BetOnline|Chico|TigerGaming)[\w ]{0,12} Game #",
    "Absolute Poker": r"Stage #C?\d+",
    "Betfair": r"Betfair Poker Hand History",
    "Ongame": r"\*{5} History for hand ",
    "Merge": r'<description type="|<game id="\d+-\d+"',
    "Microgaming": r"<Game hhversion=",
    "Everest": r"<SESSION time=",
    "Boss Media": r"<HISTORY ID=",
    "Everleaf": r"Everleaf Gaming Game #",
    "Entraction": r"Game # \d+ - ",
    "PKR": r"Starting Hand #\d+",
    "Cake": r"Hand#[0-9A-F]{10,} - ",
    "Poker Now": r"-- starting hand #\d+",
}
_OBSOLETE = {
    r"Game started at: \d": "ACR's format from before 2019, which names no tournament, is not read",
    r"<html.*winamax\.fr/poker/tournament": "Winamax's web pages are not read, only its summaries",
}
# Each language's word for a seat.
_LANGUAGES = {
    "German": "Platz|Sitz",
    "French": "Siège|Place",
    "Spanish": "Asiento",
    "Italian": "Posto",
    "Portuguese": "Lugar|Assento",
    "Russian": "Место",
    "Dutch": "Plaats|Stoel",
    "Polish": "Miejsce",
    "Swedish": "Plats",
    "Romanian": "Locul",
    "Chinese": "座位",
    "Japanese": "シート",
}
_SIGNS = [
    *((sign, f"{room}'s histories are not read") for room, sign in _ROOMS.items()),
    *_OBSOLETE.items(),
    *(
        (
            rf"\n\s*(?:{seat}) ?\d\d? ?[:\uff1a]",
            f"histories in {language} are not read; set the client to write them in English",
        )
        for language, seat in _LANGUAGES.items()
    ),
]


def refusal(text: str) -> str | None:
    """Why a text that no grammar could read is not read, if its origin can be told."""
    return next((reason for sign, reason in _SIGNS if re.search(sign, text[:4000], re.S)), None)
