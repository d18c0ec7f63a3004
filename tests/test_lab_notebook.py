import nbclient
import nbformat
import pytest
from samples import ROOT


@pytest.mark.sweep
def test_the_lab_runs_from_top_to_bottom():
    lab = nbformat.read(ROOT / "examples" / "lab.ipynb", as_version=4)
    nbclient.execute(lab, cwd=ROOT / "examples")
    results = [
        out["data"] for cell in lab.cells for out in cell.get("outputs", ()) if "data" in out
    ]
    said = [result["text/plain"] for result in results]
    assert "'Not written yet: scores.'" in said
    assert "'All four steps agree with the model.'" in said
    assert sum("&lt;svg" in result.get("text/html", "") for result in results) == 4
