"""Each way into a CMake build diagnoses a broken project once, and leaves a sound one as it is."""

import importlib.util
import shutil
from pathlib import Path

import pytest
from builds import USES_ZLIB, assert_diagnosed_once, diagnoses, path_with, run, succeed, write

HEAD = "cmake_minimum_required(VERSION 3.22)\n"
CXX_PROJECT = """
include(CheckCXXSourceCompiles)
check_cxx_source_compiles("int absent(); int main() { return absent(); }" HAVE_ABSENT)
add_subdirectory(app)
"""
APP = """add_library(part STATIC part.cpp)
add_executable(app main.cpp)
target_link_libraries(app PRIVATE part ${NEEDED})
"""
KERNEL = (
    "__device__ int helper();\n__global__ void kernel(int* p) { *p = helper(); }\nint main() {}\n"
)
HOST_CALL = "int host();\n__global__ void kernel() { host(); }\n"
CUDNN = 'extern "C" int cudnnCreate(void*);\nint main() { return cudnnCreate(0); }\n'


@pytest.fixture(params=["system-Ninja", "system-Make", "current-Ninja", "current-Make"])
def cmake(request, require, linkdoctor, tmp_path):
    """Drives one release of CMake with one generator, on the project in tmp_path."""
    release, generator = request.param.split("-")
    require(generator.lower())
    program = shutil.which("cmake", path="/usr/bin:/usr/local/bin") or "cmake"
    if release == "current":
        if importlib.util.find_spec("cmake") is None:
            pytest.skip("the cmake package from tests/requirements.txt is not installed")
        program = Path(importlib.import_module("cmake").CMAKE_BIN_DIR, "cmake")
    return CMake(program, generator.replace("Make", "Unix Makefiles"), linkdoctor, tmp_path)


class CMake:
    def __init__(self, program, generator, linkdoctor, folder):
        self.program, self.generator, self.folder = program, generator, folder
        self.prefix = Path(linkdoctor).parents[1]
        package = self.prefix / "share/cmake/LinkDoctor"
        self.one_flag = f"-DCMAKE_PROJECT_TOP_LEVEL_INCLUDES={package}/Enable.cmake"
        self.options = {
            "cwd": folder,
            "PATH": path_with(self.prefix / "bin"),
            "CCACHE_DIR": folder / "ccache",
            "LINKDOCTOR_REPORT": folder / "report",
        }

    def configure(self, *flags):
        succeed(self.program, "-G", self.generator, "-B", "build", *flags, **self.options)

    def build(self, *flags, prefix=()):
        return run(*prefix, self.program, "--build", "build", "-j2", *flags, **self.options)

    def write_cxx_project(self, lines=""):
        top = f"{HEAD}project(demo CXX)\n{lines}{CXX_PROJECT}"
        sources = {"app/main.cpp": USES_ZLIB, "app/part.cpp": "int part;\n"}
        write(self.folder, {"CMakeLists.txt": top, "app/CMakeLists.txt": APP} | sources)

    def assert_silent_probes_then_diagnosis(self, mention):
        assert not (self.folder / "report").exists()
        assert_diagnosed_once(self.build(), mention)


@pytest.mark.parametrize(
    "launcher", ["linkdoctor", "linkdoctor;ccache"], ids=["alone", "before-ccache"]
)
def test_linker_launcher(cmake, require, launcher):
    require(*launcher.split(";")[1:])
    cmake.write_cxx_project()
    cmake.configure(f"-DCMAKE_CXX_LINKER_LAUNCHER={launcher}")
    cmake.assert_silent_probes_then_diagnosis("ZLIB::ZLIB")


def test_one_flag_diagnoses_and_changes_no_output(cmake, linkdoctor):
    cmake.write_cxx_project('set(CMAKE_RANLIB ":")\n')  # What CMake sets if there is none.
    cmake.configure(cmake.one_flag, "-DCMAKE_CXX_LINKER_LAUNCHER=linkdoctor")
    cmake.assert_silent_probes_then_diagnosis("ZLIB::ZLIB")

    whole = cmake.build(prefix=[linkdoctor])
    assert_diagnosed_once(whole, "ZLIB::ZLIB")
    assert not any(word in diagnoses(whole.stdout)[0] for word in ("ninja: ", "make: "))

    cmake.configure("-DNEEDED=z")
    sound = cmake.build()
    assert sound.returncode == 0 and "linkdoctor" not in sound.stdout
    wrapped = (cmake.folder / "build/app/app").read_bytes()
    shutil.rmtree(cmake.folder / "build")
    cmake.configure("-DNEEDED=z")
    assert cmake.build().returncode == 0
    assert (cmake.folder / "build/app/app").read_bytes() == wrapped


def test_package_keeps_the_projects_own_launcher(cmake):
    write(cmake.folder, {"note": f'#!/bin/sh\ntouch {cmake.folder}/noted\nexec "$@"\n'})
    cmake.write_cxx_project(
        "find_package(LinkDoctor 0.1 REQUIRED)\nlinkdoctor_enable(--verify never)\n"
        f"set_property(GLOBAL PROPERTY RULE_LAUNCH_LINK {cmake.folder}/note)\n"
    )
    cmake.configure()
    cmake.assert_silent_probes_then_diagnosis("zlibVersion")
    assert (cmake.folder / "noted").exists()


@pytest.mark.parametrize(
    "route", ["linkdoctor-link", "linkdoctor-lld-link", "linkdoctor", "one-flag", "recorded"]
)
def test_msvc_style_linker(cmake, require, route):
    llvm = max(Path("/usr/lib").glob("llvm-*/bin/lld-link"), default=Path("/lld-link")).parent
    require(*(str(llvm / name) for name in ("clang-cl", "lld-link", "llvm-rc")))
    recorded = "find_package(LinkDoctor REQUIRED)\nlinkdoctor_stand_in(CMAKE_LINKER)\n"
    project = f"""{HEAD}project(demo CXX)
{recorded if route == "recorded" else ""}
set(CMAKE_CXX_STANDARD_LIBRARIES "")
add_executable(app main.cpp ${{MORE}})
target_link_options(app PRIVATE /entry:main /nodefaultlib /manifest:no)
"""
    write(cmake.folder, {"CMakeLists.txt": project, "main.cpp": CUDNN})
    cmake.options["PATH"] = path_with(cmake.prefix / "bin", llvm)
    flag = {"one-flag": cmake.one_flag, "recorded": "-Wno-dev"}.get(
        route, f"-DCMAKE_LINKER={route}"
    )
    cmake.configure(
        "-DCMAKE_SYSTEM_NAME=Windows",
        "-DCMAKE_BUILD_TYPE=Release",
        "-DCMAKE_CXX_COMPILER=clang-cl",
        "-DCMAKE_RC_COMPILER=llvm-rc",
        "-DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY",  # There is no Windows SDK to link with.
        flag,
    )
    cmake.assert_silent_probes_then_diagnosis("cuDNN")
    write(cmake.folder, {"more.cpp": 'extern "C" int cudnnCreate(void*) { return 0; }\n'})
    cmake.configure("-DMORE=more.cpp")
    assert cmake.build().returncode == 0
    assert (cmake.folder / "build/app.exe").exists()


# Configuring CUDA is slow, so each test has one build folder and the matrix is halved.
@pytest.mark.parametrize("cmake", ["system-Make", "current-Ninja"], indirect=True)
def test_cuda(cmake, require):
    require("nvcc", "ccache")
    project = f"""{HEAD}project(demo CUDA)
add_library(compiled STATIC host_call.cu)
add_executable(linked cudnn.cu)
add_executable(device_linked kernel.cu)
set_target_properties(device_linked PROPERTIES CUDA_SEPARABLE_COMPILATION ON)
"""
    sources = {"host_call.cu": HOST_CALL, "cudnn.cu": CUDNN, "kernel.cu": KERNEL}
    write(cmake.folder, {"CMakeLists.txt": project} | sources)
    cmake.options["LINKDOCTOR_VERIFY"] = "never"
    for launcher in ("linkdoctor", "linkdoctor;ccache", "ccache;linkdoctor"):
        cmake.configure(
            "-DCMAKE_CUDA_ARCHITECTURES=80", f"-DCMAKE_CUDA_COMPILER_LAUNCHER={launcher}"
        )
        assert_diagnosed_once(cmake.build("--target", "compiled"), "__device__")

    cmake.configure("-DCMAKE_CUDA_COMPILER_LAUNCHER=ccache", cmake.one_flag)
    assert_diagnosed_once(cmake.build("--target", "compiled"), "__device__")
    assert_diagnosed_once(cmake.build("--target", "linked"), "cuDNN")
    assert_diagnosed_once(cmake.build("--target", "device_linked"), "helper")


@pytest.mark.parametrize(("toolset", "linker"), [("", "link"), ("ClangCL", "lld-link")])
def test_visual_studio_is_given_a_stand_in(linkdoctor, tmp_path, toolset, linker):
    """That generator exists only on Windows, so a script pretends to be it."""
    package = Path(linkdoctor).parents[1] / "share/cmake/LinkDoctor"
    script = f"""{HEAD}set(CMAKE_GENERATOR "Visual Studio 17 2022")
set(CMAKE_GENERATOR_TOOLSET "{toolset}")
include({package}/Enable.cmake)
message("${{CMAKE_VS_GLOBALS}}")
"""
    write(tmp_path, {"vs.cmake": script, f"vc/{linker}.exe": "#!/bin/sh\necho real\n"})
    printed = succeed("cmake", "-P", "vs.cmake", cwd=tmp_path).strip()
    properties = dict(item.split("=") for item in printed.split(";"))
    tool = Path(properties["LinkToolPath"], properties["LinkToolExe"])
    assert succeed(tool, PATH=tmp_path / "vc") == "real\n"


@pytest.mark.parametrize(
    ("lines", "snippet"),
    [
        (
            "add_library(fees STATIC fees/fees.cpp)\n",
            "target_link_libraries(app PRIVATE fees)",
        ),
        ("", "target_link_libraries(app PRIVATE ${CMAKE_SOURCE_DIR}/vendor/libfees.a)"),
    ],
    ids=["own-target", "prebuilt"],
)
def test_a_wrapped_build_reads_the_files_and_its_snippet_can_be_pasted(
    cmake, linkdoctor, lines, snippet
):
    app = "add_executable(app main.cpp)\n"
    files = {
        "CMakeLists.txt": f"{HEAD}project(demo CXX)\n{lines}add_subdirectory(app)\n",
        "app/CMakeLists.txt": app,
        "app/main.cpp": "int fee_rate();\nint main() { return fee_rate(); }\n",
        "fees/fees.cpp": "int fee_rate() { return 0; }\n",
    }
    write(cmake.folder, files)
    cmake.configure()
    if lines:
        assert cmake.build("--target", "fees").returncode == 0
    else:
        script = "g++ -c fees/fees.cpp && mkdir vendor && ar rcs vendor/libfees.a fees.o"
        succeed("sh", "-c", script, cwd=cmake.folder)
    done = cmake.build(prefix=[linkdoctor])
    assert_diagnosed_once(done, snippet)
    assert "confirmed" in done.stdout
    write(cmake.folder, {"app/CMakeLists.txt": f"{app}{snippet}\n"})
    cmake.configure()
    assert cmake.build().returncode == 0
