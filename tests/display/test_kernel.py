"""In a real Jupyter kernel."""

import pytest
from jupyter_client import KernelManager

PATIENCE = 120  # seconds; the first native hull may have to be compiled


@pytest.fixture(scope="module")
def kernel(tmp_path_factory):
    manager = KernelManager(transport="ipc", ip=str(tmp_path_factory.mktemp("kernel") / "k"))
    manager.start_kernel()
    client = manager.blocking_client()
    client.start_channels()
    try:
        client.wait_for_ready(PATIENCE)
        yield manager, client
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)


def run(client, code, on_progress=lambda: None):
    outputs = {}

    def receive(message):
        content = message["content"]
        outputs.update(content.get("data", {}))
        if content.get("name") == "stderr" and "computing the hull" in content["text"]:
            on_progress()

    reply = client.execute_interactive(code, timeout=PATIENCE, output_hook=receive)
    return reply["content"], outputs


@pytest.mark.parametrize("engine", ["ppl", "native"])
def test_a_long_hull_shows_progress_and_stops_on_ctrl_c_and_the_kernel_lives_on(kernel, engine):
    manager, client = kernel
    small = f"eg.hull([[0, 0], [0, 1], [1, 0]], engine={engine!r}, progress=False)"
    setup = (
        "import exactgeom as eg, numpy as np; X = np.random.default_rng(0).integers(0, 2, (90, 16))"
    )
    assert run(client, f"{setup}; {small}")[0]["status"] == "ok"

    interrupts = [manager.interrupt_kernel]
    long = f"eg.hull(X, engine={engine!r}, time_limit=30)"
    reply, _ = run(client, long, lambda: interrupts and interrupts.pop()())
    assert reply.get("ename") == "KeyboardInterrupt"

    reply, outputs = run(client, f"assert len(X) == 90; {small}")
    assert reply["status"] == "ok"
    assert "3 vertices and 3 facets" in outputs["text/html"]
