"""The program of a local worker: it plays each game that it is sent, until its input ends."""

import gc
import os
import pickle
from contextlib import suppress


def collect_seldom() -> None:
    """A game makes many short-lived records and few cycles, so frequent collection is wasted."""
    gc.set_threshold(20_000)


def serve() -> None:
    collect_seldom()
    with suppress(EOFError, BrokenPipeError):
        # The pipes are moved out of reach of a bot that prints, or that asks for input.
        orders, outcomes = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        with orders, outcomes:
            while True:
                batch, seed = pickle.load(orders)
                pickle.dump(batch.play(seed), outcomes)
                outcomes.flush()


if __name__ == "__main__":
    serve()
