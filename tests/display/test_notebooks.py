"""The committed outputs. CI executes the notebooks separately."""

import json
import re
from pathlib import Path

import pytest

from exactgeom import display

NOTEBOOKS = sorted((Path(__file__).parents[2] / "notebooks").glob("*.ipynb"))


def code_cells(path):
    return [cell for cell in json.loads(path.read_bytes())["cells"] if cell["cell_type"] == "code"]


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_notebook_was_run_from_top_to_bottom_without_noise(path):
    cells = code_cells(path)
    assert [cell["execution_count"] for cell in cells] == list(range(1, len(cells) + 1))
    for output in (output for cell in cells for output in cell["outputs"]):
        assert output["output_type"] != "error" and output.get("name") != "stderr"
        text = "".join(output.get("text") or output["data"]["text/plain"])
        assert not re.search(r"(?<![\w)])/\w+/\w+/", text)


@pytest.mark.parametrize("plot", display.__all__)
def test_every_plot_appears(plot):
    assert any(f"{plot}(" in "".join(c["source"]) for path in NOTEBOOKS for c in code_cells(path))
