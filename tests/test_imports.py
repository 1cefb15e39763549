"""Imports run one way, and the calculator starts with no more than it needs."""

from tools.site.bundles import SOURCE, START, imports_of, needed_files

# Any other module is a report, in layer 2.
LAYERS = {"errors": 0, "numerals": 0, "parsing": 0, "phrases": 0, "metrics": 1, "views": 3}
LAYERS |= dict.fromkeys(("page", "cli", "api", "server", "__main__", "__init__", "worker"), 4)
BROWSER = {"js", "jsffi", "pyscript", "_pyscript", "pyodide", "polyscript"}


def layer(name):
    return LAYERS.get(name, 2)


def test_no_module_imports_from_a_layer_above_it():
    for file in (SOURCE / "fourfold").rglob("*.py"):
        own = file.relative_to(SOURCE).with_suffix("").parts[1]
        for name in imports_of(file):
            package, _, rest = name.partition(".")
            if package == "fourfold" and layer(own) < 4:
                assert layer(rest.partition(".")[0]) <= layer(own), f"{file.name} imports {name}"
            assert package not in BROWSER or own in ("page", "worker"), f"{file.name} imports {name}"


def test_start_up_loads_no_other_tab():
    loaded = {part for file in needed_files(START) for part in file.relative_to(SOURCE).with_suffix("").parts}
    assert "calculator" in loaded
    assert not loaded & {"multiclass", "predictions", "study", "formats"}
