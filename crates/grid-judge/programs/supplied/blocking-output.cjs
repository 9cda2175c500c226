// Node loads this before a script. It would otherwise write to a full pipe in the background, and
// lose the rest at `process.exit()`. Baekjoon's stdout was a file, to which Node writes at once.
for (const stream of [process.stdout, process.stderr]) {
    if (stream._handle && stream._handle.setBlocking) stream._handle.setBlocking(true);
}
