import { Command, Option } from "commander";
import type { Options, RuleName } from "../../model/result.js";
import { VERSION } from "../../model/version.js";
import { checkOptions, ruleNamed } from "../options.js";
import type { RunFlags } from "./run.js";

type PlanFlags = Pick<
  Options,
  "to" | "from" | "keepModel" | "unsafe" | "structuredOutput" | "bedrockProfile" | "only" | "skip"
>;

const HELP_FOOTER = `
Examples:
  tool-migrate src/ --dry-run             see the patch
  tool-migrate src/ --report report.md    migrate, and write a pull request's description
  tool-migrate --check --format github    keep forced calls from coming back

Exit codes: 0 the run finished, 1 --check found work, 2 bad usage or a failure.
To leave a statement alone, put "// tool-migrate-ignore [rule]: reason" above it.`;

function collect(value: string, previous: readonly string[] = []): string[] {
  return [...previous, value];
}

function collectRules(value: string, previous: readonly RuleName[] = []): RuleName[] {
  return [...previous, ...value.split(",").map((name) => ruleNamed(name.trim()))];
}

/** What decides the plan, for each command that makes one. */
function withPlanFlags(command: Command): Command {
  return command
    .argument("[paths...]", 'files and directories that may be changed (default: ".")')
    .option("--to <model>", "one target for every request (default: each request's own family at 5.5)")
    .option("--from <model>", "migrate only requests on this model; repeatable", collect)
    .option("--keep-model", "step one of a rollout: only the edits that also suit today's model")
    .option("--unsafe", "also make the edits that were held, each with a marker")
    .option("--structured-output", "turn a forced extraction into output_config.format, where no call can be skipped")
    .option("--bedrock-profile <name>", "the prefix (us, eu, global) for Bedrock ids that have no valid one")
    .option("--only <rules>", "run only these rules; repeatable or comma-separated", collectRules)
    .option("--skip <rules>", "leave out these rules, and hold the requests that need them", collectRules);
}

function planOptions(paths: string[], flags: PlanFlags): Options {
  const { to, from, keepModel, unsafe, structuredOutput, bedrockProfile, only, skip } = flags;
  const options = { paths, to, from, keepModel, unsafe, structuredOutput, bedrockProfile, only, skip };
  checkOptions(options);
  return options;
}

/** Each command loads its code when it runs, which keeps `--help` and mistakes quick. */
export function createProgram(setExitCode: (code: number) => void): Command {
  const program = new Command("tool-migrate")
    .description("Move Claude Messages API code off forced tool_choice and disabled thinking, in place.")
    .usage("[paths...] [options]")
    .enablePositionalOptions()
    .exitOverride()
    .configureHelp({ subcommandTerm: (command) => command.name() })
    .configureOutput({ outputError: () => {} })
    .addHelpText("after", HELP_FOOTER)
    .option("--dry-run", "write nothing; print a patch that `git apply` takes")
    .option("--check", "write nothing; exit 1 if anything would change or needs review")
    .option("--report <file>", "write a report as .json, .md, .sarif or .html; repeatable", collect)
    .addOption(
      new Option("--format <format>", "`github` adds annotations and a job summary").choices(["text", "github"]),
    )
    .option("--comment", "with --format github: keep the report as one comment on the pull request");

  withPlanFlags(program)
    .option("--force", "write although files to be changed have uncommitted changes of yours")
    .version(VERSION)
    .action(async (paths: string[], flags: PlanFlags & RunFlags) => {
      const options = planOptions(paths, flags);
      const { runMigration } = await import("./run.js");
      setExitCode(await runMigration(options, flags));
    });

  program
    .command("explain")
    .description("print what a rule does and why")
    .argument("<rule>", "a rule's name, as a finding gives it", ruleNamed)
    .action(async (rule: RuleName) => {
      const { runExplain } = await import("./explain.js");
      await runExplain(rule);
    });

  program
    .command("compare")
    .description("compare logs of tool call outcomes; exit 1 on a rise in failures")
    .argument("<before>", "a log written by tool-migrate/register")
    .argument("[after]", "a later log")
    .option("--report <file>", "write a report as .json, .md or .html; repeatable", collect)
    .action(async (before: string, after: string | undefined, { report = [] }: { report?: string[] }) => {
      const { runCompare } = await import("./compare.js");
      setExitCode(await runCompare(after === undefined ? [before] : [before, after], { report }));
    });

  withPlanFlags(program.command("verify"))
    .description("check the migrated requests against the token-counting endpoint (uses the network and your key)")
    .action(async (paths: string[], flags: PlanFlags) => {
      const options = planOptions(paths, flags);
      const { runVerify } = await import("./verify.js");
      setExitCode(await runVerify(options));
    });

  return program;
}
