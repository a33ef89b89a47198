"""No format shows a credential, and a command that is shown still runs."""

import json

import pytest
from audits import FORMATS
from builds import USES_ZLIB, reports, run, succeed, write

SECRET = "s3cr3t-0f-the-kiln"


@pytest.fixture
def project(tmp_path):
    write(tmp_path, {"a.cpp": USES_ZLIB + "#ifdef API_KEY\nconst char key[] = API_KEY;\n#endif\n"})
    return tmp_path


def corrected_command(output):
    return output.split("temporary folder):\n")[1].splitlines()[0]


@pytest.mark.parametrize("form", FORMATS)
def test_a_wrapped_commands_secrets_are_masked(linkdoctor, project, form):
    options = ["--verbose", "--format", form, "--report", "report", "--verify", "always"]
    command = ["env", f"DEPLOY_TOKEN={SECRET}1", "g++", f'-DAPI_KEY="{SECRET}2"', "a.cpp"]
    command.append(f"-DINDEX=https://potter:{SECRET}3@host.test/simple")
    done = run(linkdoctor, *options, *command, cwd=project)
    assert "-lz" in done.stdout
    assert SECRET not in done.stdout + (project / "report").read_text()
    (report,) = reports(project / "report")
    assert report["command"][1] == "DEPLOY_TOKEN=***"
    assert '-DAPI_KEY="${API_KEY}"' in report["corrected_command"]["argv"]
    assert report["corrected_command"]["variables"] == ["DEPLOY_TOKEN", "API_KEY", "URL_PASSWORD"]


@pytest.mark.parametrize("form", FORMATS)
@pytest.mark.parametrize(
    "line",
    [
        f"/usr/bin/ld: cannot find https://potter:{SECRET}@host.test/libkiln.a: No such file",
        f"g++: error: unrecognized command-line option '--access-token={SECRET}'",
        f"a.c:1:1: error: no way into https://potter:{SECRET}@host.test/",
        f"g++ a.o -DPASSWORD={SECRET} -lkiln\n/usr/bin/ld: cannot find -lkiln",
    ],
)
def test_a_logs_secrets_are_masked(linkdoctor, tmp_path, form, line):
    write(tmp_path, {"log": line + "\n"})
    done = run(linkdoctor, "explain", "log", "--format", form, "--report", "r", cwd=tmp_path)
    assert done.returncode in (0, 1)
    assert "kiln" in done.stdout or "host.test" in done.stdout or "access-token" in done.stdout
    assert SECRET not in done.stdout.replace("\\", "") + json.dumps(reports(tmp_path / "r"))


def test_the_command_names_the_variable_that_holds_the_secret(linkdoctor, project):
    command = [linkdoctor, "--verify", "always", "g++", f'-DAPI_KEY="{SECRET}"', "a.cpp"]
    shown = corrected_command(run(*command, cwd=project, CI_SECRET=SECRET).stdout)
    assert "$CI_SECRET" in shown
    succeed("bash", "-c", shown, cwd=project, CI_SECRET=SECRET)
    assert SECRET.encode() in (project / "a.out").read_bytes()


def test_the_command_does_not_build_with_an_empty_secret(linkdoctor, project):
    command = [linkdoctor, "--verify", "always", "g++", f'-DAPI_KEY="{SECRET}"', "a.cpp"]
    output = run(*command, cwd=project).stdout
    assert "Set API_KEY before" in output
    assert run("bash", "-c", corrected_command(output), cwd=project).returncode != 0
    assert not (project / "a.out").exists()
    succeed("bash", "-c", corrected_command(output), cwd=project, API_KEY=SECRET)


def test_a_name_that_is_not_utf8_is_spelled_so_that_it_runs(linkdoctor, project):
    name = "主.o".encode("gbk").decode(errors="surrogateescape")
    succeed("g++", "-c", "a.cpp", "-o", name, cwd=project)
    done = run(linkdoctor, "--verify", "always", "--report", "r", "g++", name, cwd=project)
    succeed("bash", "-c", corrected_command(done.stdout), cwd=project)
    assert "corrected_command" not in reports(project / "r")[0]
