// Loaded into each process and thread of a server under test. It notes where they connect, and changes nothing.
const { appendFileSync } = require("node:fs");
const dgram = require("node:dgram");
const net = require("node:net");
const { isMainThread } = require("node:worker_threads");

const note = (line) => appendFileSync(process.env.CONNECTIONS_FILE, `${line}\n`);
note(`started ${isMainThread ? require("node:path").basename(process.argv[1] ?? "") : "thread"}`);

function watch(owner, method, describe) {
  const original = owner[method];
  owner[method] = function (...args) {
    note(describe(args.flat()[0], args[1]));
    return original.apply(this, args);
  };
}

watch(net.Socket.prototype, "connect", (to, host) => `to ${to.path || `${to.host ?? host}:${to.port ?? to}`}`);
watch(dgram.Socket.prototype, "bind", () => "to a datagram socket");
