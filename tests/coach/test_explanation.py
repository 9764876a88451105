import json
from dataclasses import replace

import pytest

from coach.explanation import briefing, explain
from coach.facts import Facts
from coach.grading import best_reply
from coach.holding import made_hand, outs
from coach.situation import Purse, Stakes
from coach.tutor import Exchange, Tutor, TutorError
from holdem.cards import parse_cards
from holdem.errors import UsageError
from strategy.equity import equity
from strategy.icm import Prizes
from strategy.ranges import Range
from tests.coach.hands import last
from tests.scripted import scripted

KEY = "sk-secret-123"


@pytest.mark.parametrize(
    ("hole", "board", "name", "count"),
    [
        ("JsTs", "Qs9s4h", "jack high", 15),
        ("As5s", "Ks9s4h2d", "ace high", 12),
        ("7s6s", "Ks9s2hJd", "seven high", 9),
        ("AhKd", "Qs8c4h", "ace high", 6),
        ("6h6d", "Qs6c2h", "a set of sixes", 7),
        ("KhKd", "Qs8c4h", "an overpair, kings", 2),
        ("5h5d", "Qs8c4h", "a pocket pair below the top card, fives", 2),
        ("Ah8d", "Qs8c4h", "second pair, eights", 5),
        ("AhQd", "Qs8c8h3d2s", "top pair, queens, with a pair on the board", 0),
        ("Ah7d", "Qs8c8h3d2s", "a pair on the board, with an ace kicker", 0),
        ("3h2d", "Qs8c8hKdTs", "only what the board shows, a pair", 0),
        ("3h2d", "Qs8c7hKdTs", "only what the board shows, no pair", 0),
        ("Ah3d", "QsQc8h8d3s", "two pair on the board, with an ace kicker", 0),
        ("KhKd", "QsQc8h8d3s", "two pair, better than the board's", 0),
        ("Kh2d", "8s8c8h8d3s", "four of a kind on the board, with a king kicker", 0),
        ("Th2d", "5s6c7h8d9s", "a straight, better than the board's", 0),
    ],
)
def test_made_hands_and_outs(hole, board, name, count):
    hole, board = parse_cards(hole), parse_cards(board)
    assert (made_hand(hole, board), outs(hole, board).total) == (name, count)


@pytest.mark.parametrize(
    ("hole", "board", "chance"),
    [
        ("6h6d", "Qs6c2h", 1 - 40 / 47 * 36 / 46),  # a blank turn gives a set three more outs
        ("6h6d", "Qs6c2h9d", 10 / 46),
        ("7s2s", "KsQs9h", 1 - 38 / 47 * 37 / 46),
        ("KhKd", "Qs8c4h", 1 - 45 / 47 * 44 / 46),
    ],
)
def test_the_chance_of_getting_there_by_the_river(hole, board, chance):
    assert outs(parse_cards(hole), parse_cards(board)).chance == pytest.approx(chance)


def test_a_bounty_that_decides_a_call_is_named_with_its_real_amount():
    purse = Purse(bounties=(25, 25), sign="$")
    stakes = Stakes(Prizes(bounties=(12, 12)), purse=purse)
    grade, advice = last(scripted("AsKd 9c5d", "", "r300 f", stacks=[300, 900]), stakes)
    why, call = dict(explain(grade, advice)), grade.options[1]
    chips, bounties, prizes = Facts.of(advice).sources[call.move]
    won = Facts.of(advice).equity
    assert (chips, bounties, prizes) == pytest.approx((20 * won - 9, 12 * won, 0), abs=0.3)
    assert f"The bounties decide it. In chips alone, call 270 loses {-chips:.2f}" in why["Why"]
    assert f"The bounties of $25 favour call 270 by {bounties:.2f} big blinds" in why["Why"]
    assert "the call pays once the bounties are counted" in why["The price"]
    assert "Knocking out SB pays $25, which here is worth 12.0 big blinds" in why["Prize money"]


def test_prizes_that_decide_a_fold_are_named_with_their_real_amounts():
    stakes = Stakes(Prizes((80, 30, 20)), purse=Purse((50, 30, 20), sign="€"))
    hand = scripted("7c2d 8c3d AhTd 9s4s", "", "f r600 f c", stacks=[900, 30, 450, 450])
    why = dict(explain(*last(hand, stakes)))
    assert "The prizes decide it" in why["Why"]
    assert "The prizes of €50, €30 and €20 favour fold by" in why["Why"]
    assert "80" not in why["Prize money"]


def test_a_draw_is_explained_by_its_outs_price_and_folds():
    grade, advice = last(scripted("AdKd JsTs", "Qs9s4h", "r90 c c r135 c", stacks=900))
    why, facts = dict(explain(grade, advice)), Facts.of(advice, advice.options)
    assert "15 outs" in why["Your hand"] and "54%" in why["Your hand"]
    assert "135 to win 315, so it needs 30%" in why["The price"]
    (wager,) = facts.wagers.values()
    ((_, (continuing,)),) = advice.response(wager.option.move, grade.situation.hole).defenders
    exact = equity([Range.parse("JsTs"), continuing], parse_cards("Qs9s4h")).equities[0]
    assert wager.called.equity == pytest.approx(exact, abs=0.01)
    assert 0.4 < wager.called.equity < facts.equity < 0.8
    assert 0 < wager.folds < 1
    raised = dict(explain(replace(grade, played=wager.option), advice))
    assert f"folds {wager.folds:.0%}" in raised[wager.option.label.capitalize()]
    assert ("The mix" in why) == (sum(each.frequency > 0 for each in grade.options) > 1)


def test_the_ace_of_the_suit_blocks_the_strongest_hands():
    def blocked(hole):
        hand = scripted(f"7c7d 8c8d {hole}", "Ks9s4s2s3d", "c c c c c c c c c c c")
        advice = last(hand)[1]
        any_two = dict.fromkeys(advice.ranges, Range.full())
        return Facts.of(replace(advice, ranges=any_two)).blockers.strongest

    assert blocked("As6h") > blocked("Ah6h") + 0.1


def test_the_price_leaves_out_chips_that_cannot_be_won():
    _, advice = last(scripted("AsKd QcQd", "", "r1500 f", stacks=[1500, 300]))
    assert Facts.of(advice).price == (270, 330)


def test_the_price_is_held_against_the_share_of_every_pot():
    hand = scripted("AsAd 7c2d QhQs", "", "r60 r600 c", stacks=[60, 600, 600])
    grade, advice = last(hand)
    known = {0: Range.parse("AsAd"), 1: Range.parse("7c2d")}
    advice = replace(advice, ranges={**advice.ranges, **known})
    main = equity([Range.parse("QhQs"), *known.values()]).equities[0]
    side = equity([Range.parse("QhQs"), known[1]]).equities[0]
    facts = Facts.of(advice)
    assert facts.side_pot_share == pytest.approx((180 * main + 1080 * side) / 1260, abs=0.01)
    assert facts.equity < facts.price.needed < facts.side_pot_share
    price = dict(explain(grade, advice))["The price"]
    assert price.endswith(f"of all the pots is {facts.side_pot_share:.0%}. You have enough.")


def test_the_search_is_never_called_an_equilibrium_and_a_briefing_names_nobody():
    grade, advice = last(scripted("AsQs 7c2d 8h8d", "", "r90"), advise=best_reply())
    told = briefing(grade, explain(grade, advice))
    assert "not an equilibrium" in told and "GTO" not in told
    assert "BTN with As Qs" in told
    assert not any(secret in told for secret in ("p0", "p1", "7c", "8h"))


def test_a_question_goes_with_the_facts_the_key_and_the_talk_so_far(endpoint):
    answer = Tutor(endpoint.url, key=KEY).ask("15 outs", "And a fold?", [Exchange("Why?", "Outs.")])
    assert answer == "<b>On</b> And a fold?"
    (listing, *_), (path, authorization, chat) = endpoint.requests
    assert (listing, path, authorization) == ("/v1/models", "/v1/chat/completions", f"Bearer {KEY}")
    assert chat["model"] == "first-model" and "15 outs" in chat["messages"][0]["content"]
    assert [each["content"] for each in chat["messages"][1:]] == ["Why?", "Outs.", "And a fold?"]


def test_the_default_model_is_one_for_chat(endpoint):
    names = [
        "nomic-embed-text:latest",
        "bge-m3",
        "all-minilm",
        "text-embedding-3-small",
        "qwen3:8b",
    ]

    def listing(models):
        answer = {"choices": [{"message": {"content": "Yes."}}]}
        return 200, json.dumps({"data": [{"id": name} for name in models], **answer})

    endpoint.reply = listing(names)
    Tutor(endpoint.url).ask("", "Why?")
    assert endpoint.requests[-1][2]["model"] == "qwen3:8b"
    for endpoint.reply in (listing(names[:-1]), (200, '{"object": "list", "data": null}')):
        with pytest.raises(TutorError, match="no model for chat"):
            Tutor(endpoint.url).ask("", "Why?")


@pytest.mark.parametrize("ending", ["", "/", "/v1/", "/v1/chat/completions"])
def test_an_endpoint_may_be_written_several_ways(endpoint, ending):
    Tutor(endpoint.url.removesuffix("/v1") + ending, "small").ask("", "Why?")
    assert [request[:2] for request in endpoint.requests] == [("/v1/chat/completions", None)]


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        ((401, f"bad key {KEY[:9]}"), "check the key"),
        ((500, f"no room for {KEY}"), "500.*no room"),
        ((200, "<html>"), "no usable reply"),
        ((200, '{"choices": []}'), "no usable reply"),
        ((200, '{"choices": [{"message": {"content": null}}]}'), "no usable reply"),
    ],
)
def test_a_bad_reply_is_explained_without_the_key(endpoint, reply, message):
    endpoint.reply, tutor = reply, Tutor(endpoint.url, "small", KEY)
    with pytest.raises(TutorError, match=message) as raised:
        tutor.ask("", "Why?")
    assert KEY[:9] not in f"{raised.value} {tutor!r}"


@pytest.mark.parametrize("address", ["", "localhost:11434", "ftp://localhost", "http://"])
def test_an_endpoint_must_be_a_web_address(address):
    with pytest.raises(UsageError, match="an address such as"):
        Tutor(address)
