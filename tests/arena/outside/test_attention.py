import functools

import pytest

from arena.outside.attention import Attention, attention_of


def logged(method):
    @functools.wraps(method)
    def wrapper(*arguments):
        print(arguments)

    return wrapper


class Methods:
    def none_docstring(self, action, state):
        """Nothing."""

    def no_state_counts(self, action, state):
        self.state = action["amount"]

    def no_histories_pot(self, action, state):
        self.pot = [seat["stack"] for seat in state["seats"]], state["pot"]["main"]

    def full_histories(self, action, state):
        return state["pot"], state["action_histories"]

    def full_kept(self, action, state):
        self.last = state

    def full_key_in_a_variable(self, action, state):
        return state[action]

    def full_get(self, action, state):
        return state.get("action_histories")

    def full_closure(self, action, state):
        self.later = lambda: state

    def full_locals(self, action, state):
        print(locals())

    def full_starred(self, *message):
        print(message)

    def full_too_few_parameters(self, action):
        pass

    @logged
    def full_decorated(self, action, state):
        pass


@pytest.mark.parametrize("name", [name for name in vars(Methods) if name[0] != "_"])
def test_only_what_cannot_be_seen_is_left_out(name):
    (expected,) = (each for each in Attention if name.startswith(each.name.lower() + "_"))
    assert attention_of(getattr(Methods(), name), ("new_action", "round_state")) is expected
