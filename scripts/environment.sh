# Builds .venv from uv.lock. Sourced by scripts/start and scripts/test, which set $root first.

say() { printf '%s\n' "$*" >&2; }

fail() {
    say "$*"
    exit 1
}

# Prints the real path of the Python "$1" if it runs and is new enough. Version managers put
# stand-ins on PATH that may not run at all.
suitable_python() {
    "$1" -c 'import sys; sys.version_info >= (3, 11) or sys.exit(1); print(sys.executable)' 2>/dev/null
}

# The first suitable Python that can import the modules "$1".
find_python() {
    for name in python3 python python3.11 python3.12 python3.13 python3.14 python3.15; do
        if found=$(suitable_python "$name") && "$found" -c "import $1" 2>/dev/null; then
            printf '%s\n' "$found"
            return 0
        fi
    done
    return 1
}

any_python() {
    find_python sys || fail "Guidepost needs Python 3.11 or later, and there is none on PATH. Install one and run this again."
}

# Sets $uv: the one on PATH, or else a private one in .uv/.
find_uv() {
    for uv in uv "$root/.uv/bin/uv"; do
        if "$uv" --version >/dev/null 2>&1; then return 0; fi
    done
    python=$(any_python) || exit 1
    maker=$(find_python 'venv, ensurepip') ||
        fail "$python lacks the venv or ensurepip module. Install it (on Debian and Ubuntu: sudo apt install python3-venv), or install uv, and run this again."
    say "Installing uv in $root/.uv ..."
    rm -rf "$root/.uv" # whatever is there does not run
    "$maker" -m venv "$root/.uv" >&2 || fail "Could not create $root/.uv; the cause is above."
    # A setting that sends installs elsewhere would leave .uv/ empty.
    (unset PIP_TARGET PIP_PREFIX && PIP_USER=0 "$root/.uv/bin/python" -m pip install \
        --quiet --disable-pip-version-check --only-binary :all: uv >&2) ||
        fail "Could not install uv. The first run needs to reach PyPI."
}

# Keeps .venv unless it is broken, was left half-made, or came along when the checkout was moved or
# copied: its commands would still point at the old place.
make_venv() {
    if suitable_python "$venv/bin/python" >/dev/null && [ -f "$venv/pyvenv.cfg" ] &&
        [ "$(cat "$venv/.checkout" 2>/dev/null || printf '%s' "$root")" = "$root" ]; then
        return 0
    fi
    python=$(any_python) || exit 1
    say "Creating $venv ..."
    rm -rf "$venv"
    "$uv" venv --quiet --python "$python" "$venv" || fail "Could not create $venv; the cause is above."
    echo unfinished >"$venv/.checkout"
}

# Its arguments go to `uv sync`. Runs in a subshell, so that none of this reaches the program.
prepare_environment() (
    cd "$root" || exit 1
    venv=$root/.venv
    unset VIRTUAL_ENV UV_PYTHON UV_LOCKED UV_NO_DEV UV_MANAGED_PYTHON
    export UV_PYTHON_DOWNLOADS=never UV_PROJECT_ENVIRONMENT="$venv"
    find_uv
    make_venv
    # --locked would reject uv.lock on a machine with an index of its own; --frozen installs it as it is.
    # --inexact leaves alone what was not asked for, such as the dev group.
    set -- sync --frozen --inexact --python "$venv/bin/python" "$@"
    "$uv" "$@" --offline >/dev/null 2>&1 || "$uv" "$@" >&2 ||
        fail "Could not install the packages in uv.lock; the cause is above. New packages need PyPI."
    [ "$(cat "$venv/.checkout" 2>/dev/null)" = "$root" ] || printf '%s\n' "$root" >"$venv/.checkout"
)
