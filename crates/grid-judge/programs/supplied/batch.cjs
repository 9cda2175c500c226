// Runs many jobs without starting Node for each. Its arguments and what it prints are as in batch.py.
//
// Node cannot fork, so every job gets a new context, which has JavaScript's own globals afresh and
// none of Node's. A job is given stand-ins for the usual ways to read stdin and to print. If it
// touches any other part of Node, it has no result here, and the judge runs it in its own process.
"use strict";

const { EventEmitter } = require("events");
const fs = require("fs");
const readline = require("readline");
const util = require("util");
const v8 = require("v8");
const vm = require("vm");

const LONGEST_OUTPUT = 1 << 16;
// Node hands a longer stdin to readline in several pieces, and a job could tell the difference.
const LONGEST_CHUNK = 1 << 16;
// The whole batch must stay within one job's memory limit, so old contexts are collected this often.
const JOBS_PER_COLLECTION = 16;
const STDIN_PATHS = ["/dev/stdin", "dev/stdin", "./dev/stdin"];
const MODULE_PARAMETERS = ["exports", "require", "module", "__filename", "__dirname"];

class Job {
    constructor(source, input) {
        this.source = source;
        this.input = input;
        this.isInputTaken = false;
        this.output = [];
        // This is undefined while the job runs, and then tells whether it ended well.
        this.hasEndedWell = undefined;
        // If the job reads through readline, this sends it the input, once its main code is done.
        this.sendLines = () => {};
        this.stdin = this.only({ fd: 0 });
        this.stdout = this.only({ write: (...parts) => this.write(parts) });
    }

    // Ends the job. It may catch what is thrown, but nothing that it does afterwards counts.
    end(isWell) {
        if (this.hasEndedWell === undefined) this.hasEndedWell = isWell;
        throw new Error("the job has ended");
    }

    // Gives up on the job unless the condition holds.
    expect(condition) {
        if (!condition) this.end(false);
    }

    // Wraps `members` so that any use but reading or calling one of them gives up on the job.
    only(members) {
        const giveUp = () => this.end(false);
        const get = (_, name) => (Object.keys(members).includes(name) ? members[name] : giveUp());
        const others = ["set", "has", "ownKeys", "defineProperty", "deleteProperty", "getOwnPropertyDescriptor", "getPrototypeOf"];
        return new Proxy(members, { get, ...Object.fromEntries(others.map((trap) => [trap, giveUp])) });
    }

    write(parts) {
        this.expect(parts.length === 1 && typeof parts[0] === "string");
        if (this.hasEndedWell === undefined) this.output.push(Buffer.from(parts[0]));
        return true;
    }

    // Node may print an object from another context differently, so only plain values are taken.
    log(values) {
        this.expect(values.every((value) => Object(value) !== value));
        this.write([util.format(...values) + "\n"]);
    }

    // Whether a second read finds the input again depends on how it is made, so only one is allowed.
    takeInput() {
        this.expect(!this.isInputTaken);
        this.isInputTaken = true;
        return this.input;
    }

    readFileSync(path, options) {
        this.expect(path === 0 || (STDIN_PATHS.includes(path) && this.source.includes(path)));
        const input = this.takeInput();
        if (options === undefined) return this.only({ toString: (...how) => input.toString(...how) });

        const isOnlyAnEncoding = Object(options) === options && Object.keys(options).join() === "encoding";
        const encoding = isOnlyAnEncoding ? options.encoding : options;
        this.expect(Buffer.isEncoding(encoding));
        return input.toString(encoding);
    }

    // The lines are cut by Node's own readline, from a stream that stands in for stdin.
    createInterface({ input, output = this.stdout, terminal = false, crlfDelay, ...others }) {
        this.expect(input === this.stdin && output === this.stdout && !terminal && Object.keys(others).length === 0);
        const bytes = this.takeInput();
        this.expect(bytes.length <= LONGEST_CHUNK);
        const stream = Object.assign(new EventEmitter(), { pause() {}, resume() {} });
        const lines = readline.createInterface({ input: stream, crlfDelay });
        this.sendLines = () => {
            stream.emit("data", bytes);
            stream.emit("end");
        };

        const listen = (method) => (event, listener) => {
            this.expect(event === "line" || event === "close");
            lines[method](event, listener.bind(standIn));
            return standIn;
        };
        const standIn = this.only({ on: listen("on"), once: listen("once"), close: () => lines.close() });
        return standIn;
    }

    newContext() {
        // Without this constant, which older Nodes lack, each use of a global is slower.
        const context = vm.createContext(vm.constants && vm.constants.DONT_CONTEXTIFY);
        context.console = this.only({ log: (...values) => this.log(values) });
        context.process = this.only({
            stdin: this.stdin,
            stdout: this.stdout,
            platform: process.platform,
            exit: (code) => this.end(code === undefined || code === 0),
        });
        const giveUp = () => this.end(false);
        for (const name of NODES_OWN_GLOBALS) Object.defineProperty(context, name, { get: giveUp, set: giveUp });
        return context;
    }

    run() {
        const modules = new Map([
            ["fs", this.only({ readFileSync: (path, options) => this.readFileSync(path, options) })],
            ["readline", this.only({ createInterface: (options) => this.createInterface(options) })],
        ]);
        const require = this.only((name) => modules.get(name.replace(/^node:/, "")) || this.end(false));
        const main = vm.compileFunction(this.source, MODULE_PARAMETERS, { parsingContext: this.newContext() });
        const unknown = this.only({});
        main.call(unknown, unknown, require, unknown, __filename, __dirname);
        this.sendLines();
        this.end(true);
    }
}

const JAVASCRIPTS_GLOBALS = vm.runInNewContext("Object.getOwnPropertyNames(globalThis)");
const NODES_OWN_GLOBALS = Object.getOwnPropertyNames(globalThis).filter(
    (name) => !JAVASCRIPTS_GLOBALS.includes(name) && name !== "process",
);

// Node gives its collector only to a context that is made while this flag is set.
v8.setFlagsFromString("--expose-gc");
const collectGarbage = vm.runInNewContext("gc");
v8.setFlagsFromString("--no-expose-gc");

function serve(timeout, jobsFile) {
    // Only a script can be given a time limit, so a script calls each job.
    const caller = vm.createContext();
    const call = new vm.Script("job.run()");
    for (const [index, line] of fs.readFileSync(jobsFile, "utf8").split("\n").entries()) {
        if ((index + 1) % JOBS_PER_COLLECTION === 0) collectGarbage();
        const [source, input] = line.split(" ").map((field) => Buffer.from(field, "hex"));
        const job = new Job(source.toString(), input);
        const start = process.hrtime.bigint();
        caller.job = job;
        try {
            call.runInContext(caller, { timeout, displayErrors: false });
        } catch {
            // Every job ends by throwing, and `hasEndedWell` tells how.
        }

        const microseconds = Number(process.hrtime.bigint() - start) / 1000;
        const isInTime = microseconds < 1000 * timeout;
        const output = Buffer.concat(job.output);
        const isSound = job.hasEndedWell && isInTime && output.length < LONGEST_OUTPUT;
        process.stdout.write(isSound ? `${Math.round(microseconds)} ${output.toString("hex")}\n` : "-\n");
        if (!isInTime) break;
    }
}

serve(Number(process.argv[2]), process.argv[3]);
