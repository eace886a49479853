# Sourced by the other scripts. It moves to the repository's root, and offers need and with_display.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

command -v go >/dev/null || { echo "Go is missing: install Go 1.26 or later from https://go.dev/dl/" >&2; exit 1; }

build_packages=(gcc libc6-dev pkg-config libgl-dev libxrandr-dev libxinerama-dev libxcursor-dev libxi-dev libxxf86vm-dev libasound2-dev libgl1-mesa-dri)
display_packages=(xvfb xauth)
wayland_packages=(libwayland-dev libxkbcommon-dev libegl-dev libegl-mesa0)

other_systems() {
	cat >&2 <<-'END'
		Takt needs a C compiler and, on Linux, the OpenGL, X11 and ALSA headers:
		  Fedora   sudo dnf install gcc pkgconf mesa-libGL-devel libXrandr-devel libXinerama-devel libXcursor-devel libXi-devel libXxf86vm-devel alsa-lib-devel xorg-x11-server-Xvfb
		  Arch     sudo pacman -S --needed gcc pkgconf mesa libxrandr libxinerama libxcursor libxi libxxf86vm alsa-lib xorg-server-xvfb
		  macOS    xcode-select --install
		  Windows  winget install BrechtSanders.WinLibs.POSIX.UCRT
	END
}

# need installs those of the Debian packages that are missing. Elsewhere it checks for the basics.
need() {
	if ! command -v apt-get >/dev/null; then
		if command -v "$(go env CC)" >/dev/null && { [[ $(uname) != Linux ]] || pkg-config --exists gl xrandr xinerama xcursor xi xxf86vm alsa; }; then
			return
		fi
		other_systems
		exit 1
	fi
	local package missing=() root=(env DEBIAN_FRONTEND=noninteractive)
	for package; do
		[[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
	done
	((${#missing[@]})) || return 0
	((EUID == 0)) || root=(sudo "${root[@]}")
	echo "Installing with apt: ${missing[*]}" >&2
	"${root[@]}" apt-get update -qq >&2
	"${root[@]}" apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

has_display() { [[ $(uname) != Linux || -n ${DISPLAY:-} ]]; }

# with_display runs a command, on a virtual display if there is no real one.
with_display() {
	if has_display; then "$@"; else xvfb-run -a -s '-screen 0 1920x1280x24 -noreset' "$@"; fi
}
