"""The fork server for Python, run as `python3 -c THIS SCRIPT ARGUMENTS`. See `fork_server.rs`."""
# ruff: noqa: E402

GLOBALS_AT_START = dict(globals(), __doc__=None)

import sys

# With `-c`, the path starts at the working folder, where any file could pose as one of these modules.
SEARCHES_BESIDE_SCRIPT = sys.path[:1] == [""]
del sys.path[:SEARCHES_BESIDE_SCRIPT]
MODULES_AT_START = set(sys.modules)

import _ast
import _io
import _thread
import atexit
import gc
import os
import resource

LONGEST_REQUEST = 4096
# Importing these does nothing that a fork would have to do again, apart from seeding.
SAFE_TO_PRELOAD = """__future__ array bisect cmath collections copy dataclasses datetime decimal enum
    fractions functools heapq io itertools json math numpy operator os pathlib queue random re resource
    statistics string struct threading time types typing""".split()
# A script that has one of these words may change what an import does, or look at what is imported.
ABOUT_IMPORTS = [b"sys.path", b"import path", b"environ", b"putenv", b"modules"]
# One that has one of these could see the server's frames below its own.
ABOUT_FRAMES = [b"_getframe", b"inspect", b"RecursionError", b"_stack(", b"f_back"]


def imports(node: object) -> "list[str]":
    """The modules that the statements under `node` import."""
    if isinstance(node, _ast.Import):
        return [alias.name for alias in node.names]
    if isinstance(node, _ast.ImportFrom):
        return [node.module] if node.module and not node.level else []
    body = getattr(node, "body", [])
    return [name for statement in body for name in imports(statement)] if isinstance(body, list) else []


def preload(names: "list[str]", folder: str) -> None:
    """Imports what is safe to. Exits if the user has a module of their own by one of the names."""
    before = set(sys.modules)
    for name in names:
        if name.partition(".")[0] in SAFE_TO_PRELOAD:
            __import__(name)
    folders = filter(os.path.isdir, [folder, *os.environ.get("PYTHONPATH", "").split(":")])
    if {file.partition(".")[0] for it in folders for file in os.listdir(it)} & (set(sys.modules) - before):
        sys.exit(1)


def serve(socket: int) -> bytes:
    """Returns only in a fork, with its request."""
    status = peak = 0
    while True:
        os.write(socket, status.to_bytes(8, sys.byteorder) + peak.to_bytes(8, sys.byteorder))
        request = os.read(socket, LONGEST_REQUEST)
        child = os.fork()
        if child == 0:
            os.close(socket)
            os.setpgid(0, 0)
            return request
        # `wait4` would import a module, by the script's path. The peak is that of all forks so far.
        status = os.waitpid(child, 0)[1]
        peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss


def has_finalizers() -> bool:
    """Whether freeing the script's objects could run its code, or write to a file."""
    objects = gc.get_objects()
    kinds = {kind for kind in set(map(type, objects)) if hasattr(kind, "__del__")}
    kinds -= {_io.BytesIO, _io.StringIO, _io.BufferedReader}
    files = (_io.FileIO, _io.TextIOWrapper)
    return bool(kinds) and any(
        type(it) in kinds and not (type(it) in files and (it.closed or not it.writable())) for it in objects
    )


def exit_early(status: int, streams: "tuple[object, object]", modules: int) -> None:
    """Skips the interpreter's clean-up, which takes longer than most runs, if nothing could come of it."""
    if _thread._count() or len(sys.modules) != modules:
        return
    atexit._run_exitfuncs()
    if (sys.stdout, sys.stderr) == streams and not has_finalizers():
        try:
            sys.stdout.flush()
            sys.stderr.flush()
        except (OSError, ValueError):
            return
        os._exit(status)


def main() -> None:
    socket = int(os.environ.pop("TILTYARD_FORK_SERVER"))
    del os.environ["LD_BIND_NOW"], sys.argv[0]
    command = getattr(sys, "orig_argv", ["-c"])
    del command[command.index("-c") : command.index("-c") + 2]
    script = os.path.join(os.getcwd(), sys.argv[0]) if sys.version_info >= (3, 9) else sys.argv[0]
    folder = os.path.dirname(os.path.realpath(script))
    with open(script, "rb") as file:
        source = file.read()
    if sys.implementation.name != "cpython" or any(word in source for word in ABOUT_FRAMES):
        sys.exit(1)
    for name in set(sys.modules) - MODULES_AT_START:
        del sys.modules[name]
    if not any(word in source for word in ABOUT_IMPORTS):
        preload(imports(compile(source, script, "exec", _ast.PyCF_ONLY_AST)), folder)
    if SEARCHES_BESIDE_SCRIPT:
        sys.path.insert(0, folder)
    code = compile(source, script, "exec")
    loader = sys.modules["_frozen_importlib_external"].SourceFileLoader("__main__", script)
    names = {**GLOBALS_AT_START, "__loader__": loader, "__file__": script, "__cached__": None}
    streams, modules = (sys.stdout, sys.stderr), len(sys.modules)
    # The collector then leaves the server's objects alone, and a fork need not copy their pages.
    gc.freeze()

    request = serve(socket)
    if len(request) > 1:
        arguments = [os.fsdecode(word) for word in request.split(b"\0")[1:-1]]
        sys.argv += arguments
        command += arguments
    # The module `random` does this by itself.
    if "numpy.random" in sys.modules:
        sys.modules["numpy.random"].seed()
    module = sys.modules["__main__"] = type(sys)("__main__")
    vars(module).update(names)
    try:
        exec(code, vars(module))
    except SystemExit as stop:
        if stop.code is None or type(stop.code) is int and 0 <= stop.code < 256:
            exit_early(stop.code or 0, streams, modules)
        raise
    exit_early(0, streams, modules)


main()
