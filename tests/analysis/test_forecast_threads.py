from threadpoolctl import threadpool_info, threadpool_limits

import pokersol_widget as ps
from pokersol_widget.analysis.network import Network


def threads():
    return {pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas"}


def test_the_network_runs_on_one_thread_and_leaves_the_users_setting_alone(monkeypatch):
    during, states = set(), Network.states

    def watched(self, inputs):
        during.update(threads())
        return states(self, inputs)

    monkeypatch.setattr(Network, "states", watched)
    with threadpool_limits(2, user_api="blas"):
        before = threads()
        ps.hint(ps.Game(seed=1))
        assert threads() == before
    # NumPy on a Mac may use a BLAS that has no pool to limit.
    assert during == ({1} if before else set())
