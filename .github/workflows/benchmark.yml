name: Benchmark

on:
  schedule:
    - cron: "17 3 * * 1"
  workflow_dispatch:
    inputs:
      spark:
        description: Spark versions, baseline first
        default: 4.2.1,4.3.0
      gate:
        description: What may fail the job (steady is allocation and plan size)
        type: choice
        options: [steady, time, all]
        default: steady
      threshold:
        description: The largest growth that passes
        default: 25%

permissions:
  contents: read

# Two runs must not push to the site's branch at once.
concurrency: benchmark

env:
  SPARK: ${{ inputs.spark || '4.2.1,4.3.0' }}
  GATE: ${{ inputs.gate || 'steady' }}
  # Chains of unions allocate up to 19% more on 4.3.0 than on 4.2.1. Try 10% for your own versions.
  THRESHOLD: ${{ inputs.threshold || '25%' }}
  RUN: results/runs/ci
  GATED: ${{ (inputs.gate || 'steady') == 'steady' && 'results/runs/steady' || 'results/runs/ci' }}

jobs:
  measure:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    outputs:
      stored: ${{ steps.store.outcome == 'success' }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-java@v6
        with:
          distribution: temurin
          # The last is the default. Spark 4.1 and older are measured on the first.
          java-version: |
            17
            25
          cache: maven
      - run: ./mvnw -B package -DskipTests
      - name: Measure
        run: scripts/projection-bench run quick --spark "$SPARK" --out "$RUN"
      # Every other file is drawn from these two.
      - name: Store the run
        id: store
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v7
        with:
          name: run
          path: |
            ${{ env.RUN }}/run.json
            ${{ env.RUN }}/samples.csv
          if-no-files-found: error
      # A run of its own counts bytes exactly, where the timed run has only estimates.
      - name: Measure allocation and plan size
        if: contains(env.SPARK, ',') && env.GATE == 'steady'
        run: scripts/projection-bench run quick --spark "$SPARK" --gate steady --out "$GATED"
      - name: Gate
        if: contains(env.SPARK, ',')
        run: scripts/projection-bench compare "$GATED" --fail-on-regression --threshold "$THRESHOLD" --gate "$GATE" --out results/runs/gate
      # The gate's summary has this workflow's threshold. A run of one Spark has no gate.
      - name: Show the summary
        if: ${{ !cancelled() && hashFiles('results/runs/*/summary.md') != '' }}
        run: |
          summary=results/runs/gate/summary.md
          [ -f "$summary" ] || summary=$RUN/summary.md
          cat "$summary" >> "$GITHUB_STEP_SUMMARY"

  # A regression is published too: the report is what explains it.
  publish:
    needs: measure
    if: ${{ !cancelled() && needs.measure.outputs.stored == 'true' && github.ref == 'refs/heads/main' }}
    runs-on: ubuntu-latest
    timeout-minutes: 20
    permissions:
      contents: write
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-java@v6
        with:
          distribution: temurin
          java-version: 25
          cache: maven
      - run: ./mvnw -B package -DskipTests
      - uses: actions/download-artifact@v8
        with:
          name: run
          path: ${{ env.RUN }}
      - name: Check out the site's history
        run: |
          branch=$(git ls-remote --heads origin gh-pages)
          if [ -n "$branch" ]; then
            git fetch --depth 1 origin gh-pages
            git worktree add -B gh-pages site FETCH_HEAD
          else
            git worktree add --orphan -b gh-pages site
          fi
      - run: scripts/projection-bench publish "$RUN" --out site
      - name: Keep the history
        working-directory: site
        run: |
          git config user.name 'github-actions[bot]'
          git config user.email '41898282+github-actions[bot]@users.noreply.github.com'
          git add --all
          git diff --cached --quiet || git commit --message "Add run $GITHUB_RUN_NUMBER"
          git push origin gh-pages
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site
      - id: deploy
        uses: actions/deploy-pages@v5
