import random

import pytest

import pokersol_widget as ps


@pytest.fixture(scope="session")
def play():
    """Makes a finished game of random moves. Each player plays differently."""

    def play(player, seed="stats 101", **options):
        game, choose = ps.Game(seed=seed, **options), random.Random(player).choice
        while not game.is_over:
            game.place(choose(game.position.legal))
        return game

    return play


@pytest.fixture(scope="session")
def codes(play):
    """Three students' codes, to fill {a}, {b} and {c} in a sample. {A} and {B} hold names too."""
    named = {"A": play("a").to_code("Ada Lovelace"), "B": play("b").to_code("Bo Li")}
    return {letter: play(letter).to_code() for letter in "abc"} | named


@pytest.fixture(scope="session")
def read(codes):
    """Collects a sample. Gives each counted name with the letter of its code, and each problem."""
    letters = {code: letter for letter, code in codes.items()}

    def read(source, **options):
        filled = source.format(**codes) if isinstance(source, str) else source
        report = ps.collect(filled, review=False, **options)
        counted = {name: letters[game.to_code()] for name, game in report.games.items()}
        return counted, [(problem.row, problem.name, problem.kind) for problem in report.problems]

    return read


@pytest.fixture(scope="session")
def week():
    return ps.homework(
        "Week 3", problems=3, topics=["outs", "random line", "best square"], versions=6, seed="hush"
    )
