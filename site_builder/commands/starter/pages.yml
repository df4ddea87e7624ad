# Publishes the site on each push, and each morning for the reviews whose wait has ended.
# In the repository's settings, under Pages, set the source to "GitHub Actions".
# Keep the repository private: the records hold confidential remarks.
name: Publish

on:
  push:
    branches: [main, master]
  schedule:
    - cron: "17 6 * * *"
  workflow_dispatch:
    inputs:
      allow_shrink:
        description: Publish although published reviews or notes would vanish
        type: boolean
      release:
        description: The id of a review or a paper to release
        type: string

permissions:
  contents: write # to commit the edition
  issues: write # to tell the editor when they are needed
  pages: write
  id-token: write

concurrency:
  group: pages

jobs:
  publish:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v7
        with:
          ref: ${{ github.ref }} # the branch's tip, with any edition made while this run queued
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      # Review Digest is not on PyPI, so `init` put a copy of it in this repository.
      - run: pip install ./vendor/review_digest-*.whl
      # With the last run's cache and site, a build makes only what has changed. A saved cache
      # cannot be updated, so each run saves a new one and starts from the newest.
      - uses: actions/cache@v5
        with:
          path: |
            .review-digest-cache
            public
          key: review-digest-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: review-digest-
      - run: review-digest papers fetch --quiet
        continue-on-error: true
        timeout-minutes: 15
      - run: review-digest papers locate --quiet
        continue-on-error: true
        timeout-minutes: 25
      # The PDFs would fill the repository's cache within days, and no build needs them.
      - run: rm -rf .review-digest-cache/review-digest/pdfs
      # Status 4 means that the site is made, and that something needs the editor.
      - name: Make the edition and the site
        env:
          GH_TOKEN: ${{ github.token }}
          ALLOW_SHRINK: ${{ inputs.allow_shrink && 'yes' || '' }}
          RELEASE: ${{ inputs.release }}
        run: |
          address=$(gh api "repos/$GITHUB_REPOSITORY/pages" --jq .html_url)
          status=0
          review-digest publish --quiet --keep-going --base-url "$address" \
            ${ALLOW_SHRINK:+--allow-shrink} ${RELEASE:+"--release=$RELEASE"} \
            > "$RUNNER_TEMP/printed.txt" 2>&1 || status=$?
          # Indented lines are code to Markdown, so no id or file name becomes a link or a mention.
          sed 's/^/    /' "$RUNNER_TEMP/printed.txt" | tee "$RUNNER_TEMP/message.md" >> "$GITHUB_STEP_SUMMARY"
          cat "$RUNNER_TEMP/printed.txt"
          [ "$status" = 4 ] || exit "$status"
      # This comes before the deployment, so that no review is public without its edition.
      # The titles and pages are kept too, or a morning without arXiv would take them off the site.
      # So are the notes and picks that `publish` has tied to their reviews and words.
      - name: Commit the edition, the titles and the notes
        run: |
          git add content/*.jsonl
          git add --update content
          git diff --cached --quiet && exit 0
          git -c user.name="Review Digest" -c user.email=review-digest@site.invalid \
            commit --message "Publish an edition"
          git push
      - uses: actions/upload-pages-artifact@v5
        with:
          path: public
      - id: deploy
        uses: actions/deploy-pages@v5
      # One issue stays open for as long as the editor is needed, and GitHub mails each comment.
      - name: Tell the editor
        continue-on-error: true
        env:
          GH_TOKEN: ${{ github.token }}
          TITLE: The digest needs its editor
        run: |
          issue=$(gh issue list --search "in:title $TITLE" --json number --jq '.[0].number // empty')
          if [ ! -s "$RUNNER_TEMP/message.md" ]; then
            [ -z "$issue" ] || gh issue close "$issue"
            exit
          fi
          echo "::warning::$TITLE: see this run's summary."
          if [ -n "$issue" ]; then
            gh issue comment "$issue" --body-file "$RUNNER_TEMP/message.md"
          else
            gh issue create --title "$TITLE" --body-file "$RUNNER_TEMP/message.md"
          fi
