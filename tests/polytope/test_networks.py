import pickle
import random
from itertools import compress, product

import numpy as np
import pytest
from hypothesis import given, settings

from exactgeom import InputError, LimitExceeded, Points
from exactgeom.polytope import (
    Halfspaces,
    Network,
    complement_network,
    cube,
    facet_network,
    hull,
    learn,
    parity,
    smallest_network,
    split_network,
)
from exactgeom.strategies import cube_subsets


def selected(network):
    """The inputs that fire, by running the exported layers in Python integers."""
    firing = set()
    for point in cube(network.points.n):
        signal = np.array(point, dtype=object)
        for weights, thresholds in network.layers:
            signal = (weights.astype(object) @ signal >= thresholds).astype(int).astype(object)
        if signal.item():
            firing.add(point)
    return firing


def test_every_subset_of_the_3_cube():
    for chosen in product((0, 1), repeat=8):
        points = Points(list(compress(cube(3), chosen)), n=3)
        for network in facet_network(points), complement_network(points):
            assert selected(network) == set(points)
            assert network.evaluate(cube(3)).tolist() == list(map(bool, chosen))
            assert network.check()


@settings(max_examples=40)
@given(cube_subsets(n=(1, 4)))
def test_splits_are_exact_and_the_search_finds_the_best(points):
    splits = [split_network(points, k) for k in range(1, max(len(points), 1) + 1)]
    for k, network in enumerate(splits, 1):
        assert len(network.groups) == k and selected(network) == set(points)
    best = min(splits, key=lambda network: network.size)
    assert split_network(points) == best
    assert smallest_network(points).size == min(best.size, complement_network(points).size)


@settings(max_examples=40)
@given(cube_subsets(n=(1, 4)))
def test_pruning_keeps_the_outputs_and_no_spare_neuron(points):
    for network in (
        facet_network(points),
        complement_network(points),
        split_network(points, max(1, len(points) // 2)),
    ):
        pruned = network.pruned()
        assert selected(pruned) == set(points)
        assert set(pruned.hidden) <= set(network.hidden)
        for g, group in enumerate(pruned.groups):
            before, after = pruned.groups[:g], pruned.groups[g + 1 :]
            lesser = [(Halfspaces(np.delete(group.rows, i, axis=0)),) for i in range(len(group))]
            for middle in lesser + [()] * (len(pruned.groups) > 1):
                assert not Network(points, before + middle + after, pruned.negated).check()


def test_parity_needs_one_neuron_for_each_odd_vertex():
    network = facet_network(parity(6))
    assert (network.size, network.pruned().size) == (44, 32)


def test_splitting_shrinks_the_network_of_random_examples():
    points = random.Random(0).sample(list(cube(8)), 40)
    network = smallest_network(points)
    assert network.check() and 10 * network.size < facet_network(points).size


def test_the_check_finds_both_kinds_of_mistake():
    diagonal = hull([[0, 0], [1, 1]])
    without_equation = Network(diagonal.points, (diagonal.facets,)).check()
    assert not without_equation and without_equation.mistake == (0, 1)
    assert "also fires on (0, 1)" in repr(without_equation)
    too_strict = Network(cube(2), diagonal.network().groups).check()
    assert "stays silent on (0, 1)" in repr(too_strict)


def test_equations_merge_into_two_neurons_beyond_int64():
    source = random.Random(1)
    examples = [[source.randrange(2) for _ in range(90)] for _ in range(3)]
    network = facet_network(examples)
    assert network.size == 3 + 2 and network.hidden.rows.dtype == object
    assert network.evaluate(examples).all()
    flipped = np.array(examples)[:, None] ^ np.eye(90, dtype=int)
    assert not network.evaluate(flipped.reshape(-1, 90)).any()


def test_learning_matches_the_hull_of_each_prefix():
    hull(cube(2), engine="native")  # with the kernel loaded, each hull is grown from the last
    examples = random.Random(2).choices(list(cube(5)), k=25)
    networks = list(learn(examples))
    assert networks == [hull(examples[:k], engine="ppl").network() for k in range(1, 26)]


def test_a_network_is_a_picklable_predicate():
    network = pickle.loads(pickle.dumps(facet_network([[0, 1]])))
    assert network([0, 1]) is True and network(np.array([True, True])) is False
    assert network.evaluate([]).shape == (0,)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: hull([[0, 2]]).network(), "row 0, .* column 1"),
        (lambda: facet_network([[0], [-1]]), "row 1"),
        (lambda: learn([["1/2"]]), "only 0/1"),
        (lambda: facet_network([[0]])([2**70]), "only 0/1"),
        (lambda: facet_network([[0]])([0, 1]), "2 coordinates"),
        (lambda: split_network([[0], [0]], 2), "only 1 distinct point"),
        (lambda: split_network([[0]], 0), "at least 1"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(InputError, match=message):
        call()


def test_limits():
    network = facet_network([[0] * 40])
    for call in network.check, network.pruned, lambda: complement_network(network.points):
        with pytest.raises(LimitExceeded, match="limit"):
            call()
    assert smallest_network(network.points) == network
    with pytest.raises(LimitExceeded, match="time limit"):
        facet_network([[0] * 24]).check(time_limit=0.01)
