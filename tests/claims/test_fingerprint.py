from exactgeom.claims.fingerprint import fingerprint

NOTEBOOK = """
BOUNDS = {"most": 3}
m = 1
def bound():
    return BOUNDS["most"]
def predicate(case):
    return all(case.m <= bound() for _ in case.points) and predicate(case)
"""


def of(source):
    exec(source, scope := {"__name__": "notebook"})  # noqa: S102
    return fingerprint(scope["predicate"])


def test_it_follows_helpers_and_data():
    assert of(NOTEBOOK) != of(NOTEBOOK.replace("3", "4"))
    assert of(NOTEBOOK) != of(NOTEBOOK.replace("return BOUNDS", "return 1 + BOUNDS"))
    assert of(NOTEBOOK) != of(NOTEBOOK.replace("<=", "<"))


def test_it_ignores_line_numbers_and_variables_that_are_not_read():
    assert of(NOTEBOOK) == of("\n# A comment.\n" + NOTEBOOK.replace("m = 1", "m = 2"))
