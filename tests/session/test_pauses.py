import gc
import sys
import weakref

from poker_advisor.session.pauses import short_pauses


class Cycle:
    def __init__(self):
        self.itself = self


def dropped_after_a_collection():
    cycle = Cycle()
    gc.collect()
    return weakref.ref(cycle)


def test_a_frozen_cycle_is_freed_when_memory_has_piled_up():
    with short_pauses(most_blocks=sys.getallocatedblocks() + 50_000):
        dropped = dropped_after_a_collection()
        pile = [object() for _ in range(10_000)]
        gc.collect()
        assert dropped()
        pile += [object() for _ in range(1_000_000)]
        gc.collect()
        assert not dropped()


def test_the_interpreter_is_left_as_it_was_found():
    before = sys.getswitchinterval(), gc.get_threshold(), list(gc.callbacks)
    with short_pauses():
        dropped = dropped_after_a_collection()
    gc.collect()
    assert not dropped()
    assert (sys.getswitchinterval(), gc.get_threshold(), gc.callbacks) == before
