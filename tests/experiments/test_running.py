import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from scipy.stats import binomtest

import exactgeom as eg
from exactgeom.experiments import run_experiment, running
from exactgeom.experiments.figures import PROTOCOLS


def values(result):
    return {(e.panel, e.series, float(e.x)): e.value for e in result.estimates}


def test_figure_3a_agrees_with_the_closed_form():
    found = values(run_experiment("3A", scale=0.04))
    for n in range(2, 13):
        assert binomtest(int(400 * found["A", "as drawn", n]), 400, 2 ** (1 - n)).pvalue > 0.001
        assert found["A", "equal L2 norms", n] > found["A", "as drawn", n]
    assert found["A", "equal L2 norms", 2] == 1  # no point of a circle dominates another


def test_figure_5_at_its_ends():
    found = values(run_experiment("5", scale=0.01))
    assert found["A", "γ = 0.002", 2] == found["B", "labellings realised", 0.05] == 1
    assert found["B", "sets shattered", 0.2] == found["B", "labellings realised", 0.5] == 0


def test_figure_6_at_its_ends():
    found = values(run_experiment("6", scale=0.01))
    assert found["A", "γ = 0.05", 1] == found["B", "γ = 0.5", 1] == 1
    assert found["A", "γ = 0.05", 100] == found["B", "γ = 0.5", 100] == 0


def test_the_worst_jitter_spoils_more_sets_as_it_widens():
    found = values(run_experiment("dip", scale=0.01))
    shares = [share for (_, series, _), share in found.items() if series == "10 uniform non-zeros"]
    assert shares == sorted(shares, reverse=True) and (shares[0], shares[-1]) == (1, 0)


def test_facet_counts_stay_under_the_bound_and_end_at_the_cube():
    found = values(run_experiment("facets", scale=0.01))
    for n in (6, 8, 10):
        assert found["A", f"{n}-cube", 2**n] == 2 * n
        assert n < found["A", f"{n}-cube", 32] < found["A", f"McMullen, n = {n}", 32]


def test_full_takes_the_sample_sizes_of_the_paper():
    def sizes(name):
        return {(s.places[0].panel, s.sets, s.out_of) for s in PROTOCOLS[name](True).samplings}

    assert sizes("3a") == {("A", 100_000, 1)}
    assert sizes("5") == {("A", 30_000, 1), ("B", 30_000, 1), ("B", 250, 200)}
    assert sizes("6") == {("A", 500, 1), ("B", 250, 200)}


def test_the_result_depends_on_the_seed_and_not_on_the_workers():
    alone = run_experiment("3a", scale=0.003, seed=1)
    with ThreadPoolExecutor(3) as threads:
        assert run_experiment("3a", scale=0.003, seed=1, executor=threads) == alone
    assert run_experiment("3a", scale=0.003, seed=1, jobs=2) == alone
    assert run_experiment("3a", scale=0.003, seed=2).estimates != alone.estimates


def test_an_interrupted_run_resumes_where_it_stopped(tmp_path, monkeypatch):
    path, tally, tasks = tmp_path / "run.json", running._tally, []
    whole = run_experiment("3a", scale=0.003)

    def interrupted_once(*arguments):
        tasks.append(arguments[-1])
        if len(tasks) == 5:
            raise KeyboardInterrupt
        return tally(*arguments)

    monkeypatch.setattr(running, "_tally", interrupted_once)
    with pytest.raises(KeyboardInterrupt):
        run_experiment("3a", scale=0.003, checkpoint=path)
    assert json.loads(path.read_text())["run"]["figure"] == "3a"
    assert run_experiment("3a", scale=0.003, checkpoint=path) == whole
    assert tasks == [*range(5), *range(4, 11)]
    with pytest.raises(eg.InputError, match="different run"):
        run_experiment("3a", scale=0.003, seed=1, checkpoint=path)


def test_a_time_limit_gives_no_estimate():
    with pytest.raises(eg.LimitExceeded):
        run_experiment("5", full=True, time_limit=0.05)


@pytest.mark.parametrize(
    "name, options, message",
    [
        ("7", {}, "no figure '7'; choose from 3a, 5"),
        (5, {}, "no figure 5"),
        *(
            ("5", {"scale": x}, "scale must be")
            for x in (0, float("nan"), 10**400, -(10**400), "1")
        ),
        *(("5", {"seed": x}, "seed must be") for x in (-1, 0.5, True)),
    ],
)
def test_bad_arguments(name, options, message):
    with pytest.raises(eg.InputError, match=message):
        run_experiment(name, **options)
