#!/usr/bin/env bash
# Installs DocTune outside the checkout, with the Node on the PATH, and uses it: check-install.sh SPEC [npm's options]
# SPEC is a tarball from `npm pack`, or a git URL.
set -euo pipefail
checkout=$(realpath "$(dirname "$0")/..")
folder=$(mktemp -d)
trap 'kill -INT "${server:-}" 2>/dev/null && wait; rm -rf "$folder"' EXIT
export DOCTUNE_HOME=$folder/home XDG_CACHE_HOME=$folder/cache
unset ONNXRUNTIME_NODE_INSTALL
cd "$folder"
echo '{"private": true}' >package.json
npm install --prefer-offline --no-audit --loglevel=error "$@"

# No dependency may bring ONNX Runtime's install script, which downloads GPU libraries.
if find node_modules -path '*onnxruntime*/script/install.js' | grep .; then exit 1; fi

doctune=node_modules/.bin/doctune
# Scans, so that OCR is used.
$doctune sample invoices --documents 8 --scans 2
$doctune optimize invoices --out best --iterations 1

# As a library: the types pass a consumer's strictest tsc, the values are the command's, and the program ends by itself.
cat >use.mts <<'END'
import { type Extraction, loadConfig } from "doctune";

export async function valuesOf(bytes: Uint8Array): Promise<Extraction["values"]> {
  const extractor = await loadConfig("best");
  // @ts-expect-error A path is not bytes.
  await extractor.extract("a.pdf").catch(() => {});
  return (await extractor.extract(bytes)).values;
}
END
"$checkout/node_modules/.bin/tsc" --strict --module nodenext --types '' use.mts
document=$(find invoices/eval -name '*.pdf' | sort | head -n 1)
$doctune extract --config best "$document" --out values
mkdir scratch
TMPDIR=$folder/scratch timeout 120 node -e 'import("./use.mjs").then(async ({ valuesOf }) =>
  console.log(JSON.stringify(await valuesOf(fs.readFileSync(process.argv[1])), null, 2)))' "$document" | diff - values/*.json
rmdir scratch

# Not the first free port, which another check may be about to take.
port=$(node -e 'const server = net.createServer().listen(0, () => { console.log(`${server.address().port}`); server.close(); })')
$doctune serve --no-sample --port "$port" >serve.log &
server=$!
until link=$(grep -o 'http.*/join/.*' serve.log); do
  kill -0 $server
  sleep 1
done
# This page reads the database, so it shows that the packed web app finds its packages.
node -e 'fetch(process.argv[1]).then(async (page) => process.exit(page.ok && (await page.text()).includes("Password") ? 0 : 1))' "$link"
echo "Installed and ran on Node $(node --version): $*"
