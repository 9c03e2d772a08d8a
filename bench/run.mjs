// Times tool-migrate beside its peers and prints a Markdown table. See `npm run bench -- --help`.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { InvalidArgumentError, Option, program } from "commander";
import { DRY_RUN, START_UP, interfaces, peers } from "./commands.mjs";
import { TREES, generate } from "./generate.mjs";
import { measure, measuresMemory } from "./measure.mjs";

const SCENARIOS = ["help", ...Object.keys(TREES)];

const atLeast = (least) => (text) => {
  if (/^\d{1,9}$/.test(text) && Number(text) >= least) return Number(text);
  throw new InvalidArgumentError(`Give a whole number from ${least} up.`);
};

program
  .name("npm run bench --")
  .argument("[directories...]", "trees to run on; they are never written to (default: every generated scenario)")
  .addOption(new Option("-s, --scenario <names...>", "generated inputs to run on").choices(SCENARIOS))
  .option("-r, --runs <count>", "timed runs of each command", atLeast(1), 5)
  .option("--warmup <count>", "untimed runs before those", atLeast(0), 1)
  .option("--seed <number>", "of the generated trees", atLeast(1), 1)
  .option("--interfaces", "time a write, --check, the reports, the transforms and the API instead of the peers")
  .option("--no-peers", "time tool-migrate alone")
  .option("--keep", "keep the generated trees, to profile on them")
  .parse();

const options = program.opts();
// npm runs scripts in the package's directory, and names the user's in INIT_CWD.
const directories = program.args.map((given) => path.resolve(process.env.INIT_CWD ?? ".", given));
const scenarios = options.scenario ?? (directories.length > 0 ? [] : SCENARIOS);
for (const directory of directories) {
  if (!fs.statSync(directory, { throwIfNoEntry: false })?.isDirectory())
    program.error(`${directory} is not a directory`);
}

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "tool-migrate-bench-"));
const wantsPeers = options.peers && !options.interfaces && (directories.length > 0 || scenarios.join() !== "help");
const allPeers = wantsPeers ? peers() : [];
const found = allPeers.filter(({ version }) => version);
const commands = [DRY_RUN, ...(options.interfaces ? interfaces(scratch) : found)];

function printMethod() {
  const hardware = `${os.cpus()[0]?.model}, ${os.availableParallelism()} cores, ${Math.round(os.totalmem() / 2 ** 30)} GB`;
  const software = [`Node ${process.versions.node}`, ...found.map(({ name, version }) => `${name} ${version}`)];
  console.log(`${hardware}, ${os.type()} ${os.arch()}. ${software.join(", ")}.`);
  console.log(`Medians; timed runs: ${options.runs}, warm-up runs: ${options.warmup}, seed: ${options.seed}.`);
  console.log(measuresMemory ? "Memory is the peak of a command's largest process." : "Memory needs /usr/bin/time.");
  for (const { name, version } of allPeers) {
    if (!version) console.log(`${name} is left out: it is not on PATH and could not be installed.`);
  }
  console.log("\n| Input | Command | Time | Memory | Speed of the first row, as a multiple of this one's |");
  console.log("| --- | --- | ---: | ---: | ---: |");
}

function printRows(input, timed, directory) {
  const results = measure(timed, directory, { ...options, scratch });
  for (const { name, seconds, megabytes } of results) {
    const memory = megabytes ? `${Math.round(megabytes)} MB` : "";
    const ratio = (seconds / results[0].seconds).toFixed(2);
    console.log(`| ${input} | ${name} | ${seconds.toFixed(3)} s | ${memory} | ${ratio}× |`);
  }
}

try {
  printMethod();
  for (const directory of directories) printRows(path.basename(directory), commands, fs.realpathSync(directory));
  for (const name of scenarios) {
    if (name === "help") {
      printRows(name, START_UP, scratch);
    } else {
      generate(name, path.join(scratch, name), options.seed);
      printRows(name, commands, path.join(scratch, name));
    }
  }
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
} finally {
  if (options.keep) console.error(`The trees are in ${scratch}`);
  else fs.rmSync(scratch, { recursive: true });
}
