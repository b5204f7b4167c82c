#!/bin/sh
# deb.sh VERSION FOLDER, for `make deb`: writes a Debian package of the build to the folder.
set -eu
umask 022
version=$1
folder=$2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
root=$work/debian/sxmut
libdir=/usr/lib/$(dpkg-architecture -qDEB_HOST_MULTIARCH)

$MAKE -s install DESTDIR="$root" PREFIX=/usr LIBDIR="$libdir" >/dev/null
strip --strip-unneeded "$root/usr/bin/sxmut" "$root$libdir/libsxmut.so.$version"
strip --strip-debug "$root$libdir/libsxmut.a"
gzip -9n "$root/usr/share/man/man1/sxmut.1"
mv "$root/usr/share/zsh/site-functions" "$root/usr/share/zsh/vendor-completions"
install -m 644 LICENSE "$root/usr/share/doc/sxmut/copyright"

# dpkg-shlibdeps works only beside a debian/control, though an empty one will do.
: >"$work/debian/control"
mkdir "$root/DEBIAN"
depends=$(cd "$work" && dpkg-shlibdeps -O "$root/usr/bin/sxmut" "$root$libdir/libsxmut.so.$version")

cat >"$root/DEBIAN/control" <<END
Package: sxmut
Version: $version
Architecture: $(dpkg --print-architecture)
Maintainer: The sxmut authors
Installed-Size: $(du -sk "$root/usr" | cut -f1)
Depends: ${depends#shlibs:Depends=}
Recommends: racket
Suggests: libgc-dev, libgmp-dev, libmpfr-dev, libunistring-dev, libxxhash-dev
Section: devel
Priority: optional
Description: mutation testing for Racket and Scheme
 sxmut makes small faults in a program, and tells which of them its tests miss.
 This package has the command, the Racket package, and the C library with its header.
END
# The trigger compiles the Racket package again whenever Racket is installed or upgraded.
printf 'activate-noawait ldconfig\ninterest-noawait /usr/bin/raco\n' >"$root/DEBIAN/triggers"
script() {
    { printf '#!/bin/sh\ncommand -v raco >/dev/null || exit 0\n'
      echo "RACO_OPTIONS=--no-docs; set -- $2 installation /usr/share/sxmut"
      sed 1,4d src/packaging/register.sh; } >"$root/DEBIAN/$1"
    chmod 755 "$root/DEBIAN/$1"
}
script postinst add
script prerm remove
(cd "$root" && find usr -type f | LC_ALL=C sort | xargs -d '\n' md5sum >DEBIAN/md5sums)

mkdir -p "$folder"
dpkg-deb --root-owner-group -Zgzip --build "$root" "$folder"
