name: tool-migrate
description: Fail when Claude API code forces a tool, disables thinking or needs review for the 5.5 models.
branding:
  icon: check-circle
  color: orange

inputs:
  paths:
    description: Files and directories to check, one on each line.
    default: .
  args:
    description: More options, separated by white space, such as `--skip strict-tool --report report.sarif`.
    default: ""
  working-directory:
    description: The directory to run in.
    default: .
  structured-output:
    description: With `true`, the diff turns each forced extraction into structured output.
    default: "false"
  bedrock-profile:
    description: The prefix, such as `us`, `eu` or `global`, for Bedrock ids that have no valid one.
    default: ""
  comment:
    description: With `true`, keeps the report and its diff as one comment on the pull request.
    default: "false"
  token:
    description: The token that posts the comment. It needs write access to pull requests.
    default: ${{ github.token }}

runs:
  using: composite
  steps:
    - name: Build tool-migrate
      shell: bash
      working-directory: ${{ github.action_path }}
      run: npm ci --include=dev --ignore-scripts --no-audit --no-fund && npm run build

    - name: Check
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      # Inputs reach the shell as variables, so that it never reads them as code.
      env:
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_ARGS: ${{ inputs.args }}
        INPUT_STRUCTURED_OUTPUT: ${{ inputs.structured-output }}
        INPUT_BEDROCK_PROFILE: ${{ inputs.bedrock-profile }}
        INPUT_COMMENT: ${{ inputs.comment }}
        GITHUB_TOKEN: ${{ inputs.token }}
      run: |
        set -o noglob
        args=($INPUT_ARGS)
        switch() {
          case $2 in
            true | True | TRUE) args+=("--$1") ;;
            false | False | FALSE | "") ;;
            *) echo "tool-migrate: the input $1 must be true or false." >&2 && exit 2 ;;
          esac
        }
        switch structured-output "$INPUT_STRUCTURED_OUTPUT"
        switch comment "$INPUT_COMMENT"
        if [[ $INPUT_BEDROCK_PROFILE ]]; then args+=("--bedrock-profile=$INPUT_BEDROCK_PROFILE"); fi
        IFS=$'\r\n'
        paths=($INPUT_PATHS)
        node "$GITHUB_ACTION_PATH/dist/cli.js" --check --format github "${args[@]}" -- "${paths[@]}"
