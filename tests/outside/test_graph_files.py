"""Graph files, read back by other people's programs."""

import re
import subprocess
from xml.etree import ElementTree

import networkx
import pygltflib
import pytest
import trimesh
from desktop import HANOI

PENTAD = ["--disks", "3", "--pegs", "5"]
CYCLIC = ["--disks", "3", "--routes", "cyclic"]
SIZES = [(PENTAD, 125, 490), (["--disks", "4"], 81, 120), (CYCLIC, 27, 39)]


def output(*command):
    done = subprocess.run([str(word) for word in command], capture_output=True, text=True, check=True)
    return done.stdout, done.stderr


def write(path, arguments):
    """The report, by name."""
    return dict(line.split(": ") for line in output(*HANOI, "graph", *arguments, "--out", path)[0].splitlines())


@pytest.mark.parametrize(("arguments", "states", "edges"), SIZES)
def test_graphviz_counts_and_draws_the_dot_file(tmp_path, arguments, states, edges):
    write(path := tmp_path / "g.dot", arguments)
    assert output("gc", "-n", "-e", path)[0].split()[:2] == [str(states), str(edges)]
    picture, warnings = output("neato", "-n", "-Tsvg", path)
    assert (picture.count('class="node"'), warnings) == (states, "")


@pytest.mark.parametrize(("arguments", "states", "edges"), SIZES)
def test_the_svg_has_every_state_and_edge(tmp_path, arguments, states, edges):
    write(path := tmp_path / "g.svg", arguments)
    picture = ElementTree.parse(path)
    assert (len(picture.findall(".//{*}circle")), len(picture.findall(".//{*}line"))) == (states, edges)


@pytest.mark.parametrize(("arguments", "states", "edges"), SIZES)
def test_gltf_readers_find_every_state_and_edge(tmp_path, arguments, states, edges):
    write(path := tmp_path / "g.gltf", arguments)
    scene = pygltflib.GLTF2().load(path)
    counts = {mesh.name: scene.accessors[mesh.primitives[0].indices].count for mesh in scene.meshes}
    assert (counts["States"], counts["Edges"]) == (states, 2 * edges)
    assert len({tuple(point) for point in trimesh.load(path).geometry["States"].vertices}) == states


@pytest.mark.parametrize(("arguments", "states", "edges"), SIZES)
def test_a_vrml_reader_finds_every_state_and_edge(tmp_path, arguments, states, edges):
    write(path := tmp_path / "g.wrl", arguments)
    converted, warnings = output("tovrmlx3d", path, "--encoding", "xml", "--force-x3d")
    scene = ElementTree.fromstring(converted)
    points = re.split(r"[\s,]+", scene.find(".//Coordinate[@DEF='positions']").get("point").strip())
    lines = scene.find(".//Shape[@DEF='edges']/IndexedLineSet").get("coordIndex")
    assert (len(points), lines.count("-1"), warnings) == (3 * states, edges, "")


def is_colourable(graph, colours, given=None):
    given = given or {}
    if len(given) == len(graph):
        return True
    taken = {node: {given[other] for other in graph[node] if other in given} for node in graph if node not in given}
    node = max(taken, key=lambda node: len(taken[node]))
    choices = set(range(min(colours, max(given.values(), default=-1) + 2))) - taken[node]
    return any(is_colourable(graph, colours, given | {node: colour}) for colour in choices)


@pytest.mark.parametrize(
    "arguments",
    [
        " ".join(PENTAD),
        " ".join(CYCLIC),
        "--disks 4",
        "--disks 2 --pegs 4",
        "--disks 3 --pegs 4",
        "--disks 3 --routes adjacent",
        "--disks 2 --pegs 4 --routes adjacent",
        "--disks 3 --pegs 4 --routes adjacent",
        "--disks 2 --pegs 4 --routes cyclic",
        "--disks 2 --pegs 5 --routes cyclic",
        "--disks 3 --pegs 4 --routes AB,BA,AC,CA,AD,DA",
        "--disks 3 --routes AB,BA,BC,CA",
        "--disks 3 --rules fibonacci",
        "--disks 4 --rules fibonacci",
    ],
)
def test_networkx_agrees_with_the_report(tmp_path, arguments):
    report = write(path := tmp_path / "g.graphml", arguments.split())
    moves = networkx.read_graphml(path)
    plain = moves.to_undirected()
    start = min(moves)
    goal = max(moves)
    connected = networkx.is_strongly_connected(moves.to_directed())
    expected = {
        "states": len(plain),
        "edges": plain.number_of_edges(),
        "diameter": networkx.diameter(moves) if connected else "infinite",
        "girth": "infinite" if networkx.is_forest(plain) else networkx.girth(plain),
        "clique number": max(map(len, networkx.find_cliques(plain))),
        "planar": "yes" if networkx.is_planar(plain) else "no",
        "optimal solutions": len(list(networkx.all_shortest_paths(moves, start, goal))),
    }
    assert {name: report[name] for name in expected} == {name: str(value) for name, value in expected.items()}
    colours = int(report["chromatic number"])
    assert not is_colourable(plain, colours - 1)
    assert len(plain) > 100 or is_colourable(plain, colours)
    for key in ("shortest", "longest"):
        marked = moves.edge_subgraph((a, b) for a, b, data in moves.edges(data=True) if data.get(key))
        length = next(value for name, value in report.items() if name.startswith(key))
        assert f"{networkx.shortest_path_length(marked, start, goal)} moves" == length == f"{len(marked.edges)} moves"


@pytest.mark.parametrize("kind", ["svg", "dot", "gltf"])
def test_a_participants_path_is_drawn_without_their_code_or_visit(tmp_path, kind):
    moves = tmp_path / "m.csv"
    database = ["--db", tmp_path / "test.db"]
    moves.write_text("participant,visit,trial,start,goal,from,to\n</text>Zed,<script>Zed,1,A,C,A,C\n")
    output(*HANOI, *database, "import", "moves", moves)
    session = output(*HANOI, *database, "session", "list")[0].splitlines()[1].split(",")[0]
    write(path := tmp_path / f"g.{kind}", [*database, "--session", session, "--trial", "1"])
    drawn = path.read_text(encoding="utf-8")
    assert "participant" in drawn.lower() and "Zed" not in drawn
