"""`linkdoctor which`, on libraries of our own and on the system's."""

import json
import os

import pytest
from audits import Project

SOURCES = {
    "shapes.cpp": """\
namespace shapes {
double area(double r) { return r; }
double area(double w, double h) { return w * h; }
struct Disc { virtual ~Disc(); };
Disc::~Disc() {}
__attribute__((visibility("hidden"))) int secret() { return 0; }
}
extern "C" int shapes_version() { return 1; }
""",
    "main.cpp": 'extern "C" int shapes_version();\nint main() { return shapes_version() - 1; }',
}


@pytest.fixture(scope="module")
def project(linkdoctor, require, tmp_path_factory):
    require("g++", "ar")
    project = Project(linkdoctor, tmp_path_factory.mktemp("which"))
    project.write(SOURCES)
    project.build(
        "mkdir lib && g++ -fPIC -c shapes.cpp && ar rc lib/libshapes.a shapes.o",
        "g++ -shared shapes.o -o lib/libshapes.so.1 && rm shapes.o",
        "ln -s libshapes.so.1 lib/libshapes.so",
    )
    return project


def definitions(project, *words):
    done = project.ask("which", "--format", "json", *words)
    found = json.loads(done.stdout)["definitions"]
    assert done.returncode == (not found)
    return found


@pytest.mark.parametrize(
    ("name", "symbols"),
    [
        ("shapes_version", {"shapes_version"}),
        ("_ZN6shapes4areaEd", {"shapes::area(double)"}),
        ("shapes::area(double,double)", {"shapes::area(double, double)"}),
        ("shapes::area", {"shapes::area(double)", "shapes::area(double, double)"}),
        ("shapes::Disc::~Disc()", {"shapes::Disc::~Disc()"}),
        ("vtable for shapes::Disc", {"vtable for shapes::Disc"}),
    ],
)
def test_c_mangled_and_readable_names(project, name, symbols):
    found = [(each["symbol"], each["file"]) for each in definitions(project, name)]
    files = ["lib/libshapes.a", "lib/libshapes.so"]
    assert sorted(found) == sorted((symbol, file) for symbol in symbols for file in files)


def test_a_shared_library_does_not_offer_what_it_hides(project):
    assert [each["file"] for each in definitions(project, "shapes::secret()")] == [
        "lib/libshapes.a"
    ]


def test_what_it_says_to_link_links(project):
    found = definitions(project, "shapes_version")
    assert len(found) == 2
    for each in found:
        project.build(f"g++ main.cpp {each['link']} -o app")


def test_a_folder_outside_the_project(project, linkdoctor, tmp_path):
    elsewhere = Project(linkdoctor, tmp_path / "elsewhere")
    assert definitions(elsewhere, "shapes_version") == []
    first = definitions(elsewhere, "-L", project.folder / "lib", "shapes_version")[0]
    assert (os.path.basename(first["file"]), first["link"]) == ("libshapes.so", "-lshapes")
    elsewhere.refuses(["which", "-L", "absent", "shapes_version"], "it is not a folder")


@pytest.mark.parametrize(
    ("name", "link"), [("cos", "-lm"), ("printf", "-lc"), ("_Znwm", "-lstdc++")]
)
def test_the_runtime_comes_before_its_stand_ins(project, name, link):
    found = definitions(project, name)
    assert [each["link"] for each in found[:2]] == [link, link]  # Shared, then static.
    files = [os.path.realpath(each["file"]) for each in found]
    assert len(set(files)) == len(files)


def test_a_library_for_another_system(project, require):
    require("clang", "llvm-ar")
    project.write({"far.c": "int only_far(void) { return 0; }"})
    project.build(
        "clang --target=aarch64-linux-gnu -c far.c", "llvm-ar rc libfar.a far.o", "rm far.o"
    )
    (found,) = definitions(project, "only_far")
    assert "arm64" in found["target"]


@pytest.mark.parametrize(
    ("language", "words"), [("en", "not found"), ("ko", "찾지"), ("zh-CN", "未找到")]
)
def test_not_found(project, language, words):
    done = project.ask("which", "--lang", language, "shapes_version", "WSAStartup")
    assert done.returncode == 1
    for expected in ["lib/libshapes.so", words, "ws2_32.lib"]:
        assert expected in done.stdout


def test_formats(project):
    rows = project.ask("which", "shapes_version").stdout.splitlines()
    markdown = project.ask("which", "--format", "markdown", "shapes_version").stdout
    assert markdown.splitlines() == [f"    {row}" for row in rows]
    github = project.ask("which", "--format", "github", "shapes_version").stdout
    assert github == "::notice title=linkdoctor::" + "%0A".join(rows) + "\n"
    project.refuses(["which", ""], "cannot be empty")
