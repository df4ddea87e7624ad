#!/bin/sh
# Fetch titles, build and deploy:  publish.sh SITE_FOLDER DESTINATION
# DESTINATION is a folder or user@host:folder for rsync. It is made to equal public/, so
# whatever else is in it is deleted.
set -eu
cd "${1:?name the site folder}"
destination=${2:?name the destination}

# Without arXiv, new papers go untitled until the next run.
review-digest papers fetch ${ARXIV_API:+--api-url "$ARXIV_API"} ||
  echo "Publishing without the new titles." >&2

# A failed build ends the script here, and the live site stays as it was.
# Once a site has editions, only `publish` lets a new review out.
if [ -e content/editions.jsonl ]; then review-digest publish; else review-digest build; fi

# Deleting matters: it is what takes a withdrawn or redacted text off the host.
rsync --recursive --links --checksum --delete-after --delay-updates \
  --exclude '/.review-digest-*' --exclude '/.git' public/ "$destination/"
