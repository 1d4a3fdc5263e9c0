import subprocess
import sys

import pytest
from threadpoolctl import threadpool_info, threadpool_limits

import pokersol_widget as ps
from pokersol_widget.analysis.model.features import _Ranks
from pokersol_widget.analysis.model.network import Network


def threads():
    return {pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas"}


@pytest.mark.parametrize(("owner", "name"), [(Network, "states"), (_Ranks, "ways")])
def test_matrix_products_run_on_one_thread_and_leave_the_users_setting_alone(monkeypatch, owner, name):
    during, multiply = set(), getattr(owner, name)

    def watched(*arguments):
        during.update(threads())
        return multiply(*arguments)

    monkeypatch.setattr(owner, name, watched)
    with threadpool_limits(2, user_api="blas"):
        before = threads()
        ps.strategies.expert(ps.Position("Ah Kh Qh -- -- /" + " -- -- -- -- -- /" * 4, card="Th"))
        assert threads() == before
    # NumPy on a Mac may use a BLAS that has no pool to limit.
    assert during == ({1} if before else set())


def test_the_model_works_without_threadpoolctl():
    program = (
        "import sys; sys.modules['threadpoolctl'] = None; import pokersol_widget as ps;"
        "print(ps.strategies.expert(ps.Position('Ah Kh Qh Jh -- /' + ' -- -- -- -- -- /' * 4, card='Th')))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "E1\n"
