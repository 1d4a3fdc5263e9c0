import pytest

import pokersol_widget as ps


@pytest.fixture(scope="session")
def week():
    return ps.homework(
        "Week 3", problems=3, topics=["outs", "random line", "best square"], versions=6, seed="hush"
    )
