// Which packages a checkout needs, and how npm is asked for them. It runs before any is installed, so it imports none.
import fs from "node:fs";
import { at, read, run } from "./steps.js";

const RUNTIME = "doctune-onnxruntime";

/** The devDependencies that building needs. They are not dependencies, since a published package comes built. */
const FOR_BUILDING = [
  "@tailwindcss/postcss",
  "@types/node",
  "@types/react",
  "esbuild",
  "prisma",
  "tailwindcss",
  "typescript",
  RUNTIME,
];

// Later versions of ONNX Runtime have no binary for Intel Macs.
const IS_INTEL_MAC = process.platform === "darwin" && process.arch === "x64";
const INTEL_MAC_RUNTIME = "npm:onnxruntime-node@1.23.2";

const BINARIES = `node_modules/${RUNTIME}/bin/napi-v6`;
const binaryFolders = () =>
  fs.existsSync(at(BINARIES))
    ? fs.readdirSync(at(BINARIES)).flatMap((os) => fs.readdirSync(at(BINARIES, os)).map((arch) => `${os}/${arch}`))
    : [];

/** Once the tools for development are there, they are kept up to date too. */
export const hasTools = () => fs.existsSync(at("node_modules/vitest"));

export function packagesAreInstalled(withTools) {
  const installed = JSON.parse(read("node_modules/.package-lock.json") || "{}").packages ?? {};
  const isThere = Object.entries(JSON.parse(read("package-lock.json")).packages).every(([folder, locked]) => {
    const name = folder.replace("node_modules/", "");
    const isNeeded = withTools || FOR_BUILDING.includes(name) || !(locked.dev || locked.devOptional);
    const version = IS_INTEL_MAC && name === RUNTIME ? INTEL_MAC_RUNTIME.split("@")[1] : locked.version;
    return !name || locked.optional || !isNeeded || installed[folder]?.version === version;
  });
  // Packing needs every platform's binaries.
  return isThere && (!withTools || binaryFolders().length > 1);
}

/** `save` writes a lock file, for a folder that has none. */
export async function installPackages({ withTools = false, save = false }) {
  const { devDependencies } = JSON.parse(read("package.json"));
  const versions = { ...devDependencies, ...(IS_INTEL_MAC && { [RUNTIME]: INTEL_MAC_RUNTIME }) };
  const named = (withTools ? [RUNTIME] : FOR_BUILDING).map((name) => `${name}@${versions[name]}`);
  // The test tools are optional peers of next and better-auth, so npm keeps them unless it passes over peers.
  const which = withTools ? ["--include=dev"] : ["--omit=dev", "--legacy-peer-deps"];
  // The install scripts only download engines and GPU libraries that DocTune does not use.
  const how = ["--global=false", "--no-audit", "--ignore-scripts", "--prefer-offline", `--save=${save}`];
  if (withTools && binaryFolders().length === 1) fs.rmSync(at("node_modules", RUNTIME), { recursive: true });
  await run("npm", ["install", ...how, ...which, "--save-prod", ...named]);
  if (withTools) return;
  for (const folder of binaryFolders().filter((each) => each !== `${process.platform}/${process.arch}`)) {
    fs.rmSync(at(BINARIES, folder), { recursive: true });
  }
}
