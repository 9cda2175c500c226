# Save this as .github/workflows/judge.yml, and fill in URL, COMMIT and OWNER/PROBLEMS.
on:
  pull_request:
  push: { branches: [main] }
permissions: { contents: read }
env:
  JUDGE_URL: URL
  JUDGE_COMMIT: COMMIT
jobs:
  judge:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with: { path: study, fetch-depth: 0, persist-credentials: false }
      - uses: actions/checkout@v5
        with:
          repository: OWNER/PROBLEMS
          path: problems
          persist-credentials: false
          # A private library needs this secret: a token that may read it, and nothing else.
          token: ${{ secrets.LIBRARY_TOKEN || github.token }}

      - id: week
        run: date +week=%G-%V >> "$GITHUB_OUTPUT"
      - id: cache
        uses: actions/cache/restore@v5
        with:
          path: ~/.cache/grid-judge
          key: judge-${{ env.JUDGE_COMMIT }}-${{ steps.week.outputs.week }}
          restore-keys: judge-${{ env.JUDGE_COMMIT }}-
      - run: |
          test -x ~/.cache/grid-judge/bin/grid-judge ||
            cargo install --locked --root ~/.cache/grid-judge --git "$JUDGE_URL" --rev "$JUDGE_COMMIT" grid-judge

      - id: judge
        working-directory: study
        env:
          BEFORE: ${{ github.event.before }}
        run: |
          if [ "$GITHUB_EVENT_NAME" = pull_request ]; then
            # HEAD is the merge commit, and its first parent is the base as it is now.
            set -- --since HEAD^1
          elif git merge-base "$BEFORE" HEAD > /dev/null 2>&1; then
            set -- --since "$BEFORE"
          fi
          # A first push has nothing before it, and so every file is judged.
          ~/.cache/grid-judge/bin/grid-judge . --library ../problems "$@" --markdown --locale en >> "$GITHUB_STEP_SUMMARY"

      # Once a week, and only on main, which every pull request starts from.
      - if: ${{ !cancelled() && github.event_name == 'push' && steps.cache.outputs.cache-hit != 'true' }}
        uses: actions/cache/save@v5
        with:
          path: ~/.cache/grid-judge
          key: ${{ steps.cache.outputs.cache-primary-key }}
