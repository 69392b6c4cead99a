// Generated from app/schemas by `deno task types`. Do not edit.

export type paths = Record<string, never>;
export type webhooks = Record<string, never>;
export interface components {
  schemas: {
    /**
     * Basins
     * @description `POST /api/basins`: a run from `[x[ix], y[iy]]` ends as `ends[label[iy][ix]]` says.
     */
    Basins: {
      /** X */
      x: number[];
      /** Y */
      y: number[];
      /** Label */
      label: number[][];
      /**
       * Steps
       * @description Steps taken until the run was visibly at rest in its well, or until it ended.
       */
      steps: number[][];
      /**
       * Ends
       * @description Minima from the lowest up, then the other statuses.
       */
      ends: components["schemas"]["End"][];
    };
    /** BasinsMap */
    BasinsMap: {
      /** X */
      x: number[];
      /** Y */
      y: number[];
      /** Label */
      label: number[][];
      /**
       * Steps
       * @description Steps taken until the run was visibly at rest in its well, or until it ended.
       */
      steps: number[][];
      /**
       * Ends
       * @description Minima from the lowest up, then the other statuses.
       */
      ends: components["schemas"]["End"][];
      /**
       * Type
       * @default map
       * @constant
       */
      type: "map";
      /**
       * Done
       * @description 1 on the last map, which has the resolution asked for.
       */
      done: number;
    };
    /** BasinsProgress */
    BasinsProgress: {
      /**
       * Type
       * @default progress
       * @constant
       */
      type: "progress";
      /**
       * Done
       * @description From 0 to 1.
       */
      done: number;
    };
    /**
     * BasinsRequest
     * @description `POST /api/basins` and `POST /api/basins/stream` take this. `start` is not used.
     */
    BasinsRequest: {
      experiment: components["schemas"]["Experiment"];
      /** Window */
      window?: [
        [
          number,
          number,
        ],
        [
          number,
          number,
        ],
      ] | null;
      /**
       * Resolution
       * @default 64
       */
      resolution?: number;
    };
    /**
     * Best
     * @description The lowest error known anywhere, whatever the window.
     */
    Best: {
      /** Weights */
      weights: number[];
      /** Loss */
      loss: number;
      /**
       * Attained
       * @description False when the error only approaches this as the weights grow without bound.
       */
      attained: boolean;
      /** Proven */
      proven: boolean;
    };
    /**
     * Code
     * @description `POST /api/code`: a program that repeats the run and prints its result as JSON.
     */
    Code: {
      /** Code */
      code: string;
    };
    /** CodeRequest */
    CodeRequest: {
      experiment: components["schemas"]["Experiment"];
      /**
       * Language
       * @enum {string}
       */
      language: "curl" | "httpx" | "numpy" | "torch";
    };
    /** CriticalPoint */
    CriticalPoint: {
      /** Weights */
      weights: number[];
      /** Loss */
      loss: number;
      /**
       * Kind
       * @enum {string}
       */
      kind: "minimum" | "saddle" | "maximum";
      /** Eigenvalues */
      eigenvalues: number[];
      /**
       * Flat
       * @description A line of minima, listed by its point nearest the window's centre.
       */
      flat: boolean;
      /**
       * Best
       * @description No lower error is known anywhere.
       */
      best: boolean;
    };
    /**
     * CriticalPoints
     * @description `POST /api/critical-points`, for two trained weights.
     */
    CriticalPoints: {
      /**
       * Points
       * @description Those in the window: minima, saddles, then maxima, each from the lowest up.
       */
      points: components["schemas"]["CriticalPoint"][];
      /**
       * Complete
       * @description Proved: the window holds no others.
       */
      complete: boolean;
      /** Window */
      window: number[][];
      best: components["schemas"]["Best"];
    };
    /** CriticalPointsRequest */
    CriticalPointsRequest: {
      problem: components["schemas"]["Problem"];
      /** Window */
      window?: [
        [
          number,
          number,
        ],
        [
          number,
          number,
        ],
      ] | null;
      /**
       * Prove
       * @description False skips the proofs and answers at once.
       * @default true
       */
      prove?: boolean;
    };
    /** Curvature */
    Curvature: {
      /**
       * Eigenvalues
       * @description Of the Hessian, lowest first.
       */
      eigenvalues: number[];
      /**
       * Axes
       * @description A unit eigenvector for each eigenvalue, over the trained weights.
       */
      axes: number[][];
      /** Condition */
      condition: number | null;
      /**
       * Max Learning Rate
       * @description 2 / λmax: above it, plain descent cannot settle here.
       */
      max_learning_rate: number | null;
    };
    /**
     * Curve
     * @description The activation, sampled. Past either end it goes on as a straight line.
     */
    Curve: {
      /** Net */
      net: number[];
      /** Y */
      y: number[];
    };
    /**
     * End
     * @description Where some starts end: one minimum, or every start with one other status.
     */
    End: {
      /**
       * Status
       * @enum {string}
       */
      status:
        | "global_minimum"
        | "local_minimum"
        | "saddle"
        | "plateau"
        | "no_minimum"
        | "oscillating"
        | "diverged"
        | "unfinished";
      /**
       * Weights
       * @description The minimum; for another status, the last weights of one such run.
       */
      weights: number[];
      /** Loss */
      loss: number;
      /** Share */
      share: number;
    };
    /**
     * Experiment
     * @description `POST /api/train` and `POST /api/train/stream` take this.
     */
    Experiment: {
      problem: components["schemas"]["Problem"];
      /**
       * Start
       * @description Left out, small weights are drawn from `seed`.
       */
      start?: number[] | null;
      /**
       * @default {
       *       "name": "descent",
       *       "momentum": 0.9,
       *       "decay": 0.99,
       *       "beta1": 0.9,
       *       "beta2": 0.999,
       *       "schedule": "constant",
       *       "noise": 0
       *     }
       */
      optimizer?: components["schemas"]["Optimizer"];
      /**
       * Steps
       * @description Weight updates. Step 0 is the start.
       * @default 1000
       */
      steps?: number;
      /**
       * Batch Size
       * @description Left out, all rows.
       */
      batch_size?: number | null;
      /**
       * Shuffle
       * @default true
       */
      shuffle?: boolean;
      /**
       * Seed
       * @default 0
       */
      seed?: number;
      /**
       * Stop Early
       * @description Stop once the run has arrived or cannot move.
       * @default true
       */
      stop_early?: boolean;
      /**
       * Record Every
       * @description The first and last steps are always recorded.
       * @default 1
       */
      record_every?: number;
      /**
       * Prove
       * @description Wait for the proof that a minimum is global.
       * @default true
       */
      prove?: boolean;
    };
    /**
     * ExplainRequest
     * @description Give `problem` and `weights`, or `experiment` and `step`.
     */
    ExplainRequest: {
      problem?: components["schemas"]["Problem"] | null;
      /** Weights */
      weights?: number[] | null;
      experiment?: components["schemas"]["Experiment"] | null;
      /**
       * Step
       * @description Explains the update that leads from this step to the next.
       */
      step?: number | null;
      /**
       * Rows
       * @description `[first, past_last]` among the training rows. Left out, all of them.
       */
      rows?: [
        number,
        number,
      ] | null;
      /**
       * Batch Only
       * @description List the rows of this step's batch, in its order; `rows` then counts within the batch.
       * @default false
       */
      batch_only?: boolean;
    };
    /**
     * Explanation
     * @description `POST /api/explain`.
     */
    Explanation: {
      /**
       * Eigenvalues
       * @description Of the Hessian, lowest first.
       */
      eigenvalues: number[];
      /**
       * Axes
       * @description A unit eigenvector for each eigenvalue, over the trained weights.
       */
      axes: number[][];
      /** Condition */
      condition: number | null;
      /**
       * Max Learning Rate
       * @description 2 / λmax: above it, plain descent cannot settle here.
       */
      max_learning_rate: number | null;
      /** Weights */
      weights: number[];
      /** Loss */
      loss: number;
      /** Gradient */
      gradient: number[];
      /** Hessian */
      hessian: number[][];
      /** Rows */
      rows: components["schemas"]["Row"][];
      /**
       * Row Count
       * @description How many rows there are to list.
       */
      row_count: number;
      /**
       * Batch
       * @description With `step`: the table rows of its batch.
       */
      batch: number[] | null;
      /** @description With `step`; null if it would leave the finite numbers. */
      update: components["schemas"]["Update"] | null;
    };
    /** Fault */
    Fault: {
      /**
       * Loc
       * @description The path to the field at fault, such as `["body", "problem", "inputs", 3]`.
       */
      loc: (string | number)[];
      /** Msg */
      msg: string;
      /** Type */
      type: string;
    };
    /**
     * GenerateRequest
     * @description `POST /api/generate` takes this, and gives an Experiment.
     */
    GenerateRequest: {
      /**
       * Kind
       * @description A noisy line, two clusters, or a random problem whose start is verified to be trapped.
       * @enum {string}
       */
      kind: "line" | "clusters" | "trap";
      /**
       * Seed
       * @default 0
       */
      seed?: number;
      /**
       * Rows
       * @description For `line` and `clusters`; a trap has 4 to 7.
       * @default 20
       */
      rows?: number;
    };
    /**
     * Gradients
     * @description `POST /api/gradients`: the error's slope along each axis of the plane, as `[iy][ix]`.
     */
    Gradients: {
      /** X */
      x: number[];
      /** Y */
      y: number[];
      /** De Dx */
      dE_dx: number[][];
      /** De Dy */
      dE_dy: number[][];
    };
    /** Optimizer */
    Optimizer: {
      /**
       * Name
       * @default descent
       * @enum {string}
       */
      name?: "descent" | "momentum" | "nesterov" | "adagrad" | "rmsprop" | "adam" | "newton";
      /**
       * Learning Rate
       * @description Left out, a rate that cannot diverge is chosen and reported.
       */
      learning_rate?: number | null;
      /**
       * Momentum
       * @description For `momentum` and `nesterov` alone.
       * @default 0.9
       */
      momentum?: number;
      /**
       * Decay
       * @description For `rmsprop`.
       * @default 0.99
       */
      decay?: number;
      /**
       * Beta1
       * @default 0.9
       */
      beta1?: number;
      /**
       * Beta2
       * @default 0.999
       */
      beta2?: number;
      /**
       * Epsilon
       * @description Left out, PyTorch's: 1e-10 for `adagrad`, 1e-8 for `rmsprop` and `adam`.
       */
      epsilon?: number | null;
      /**
       * Schedule
       * @description `step` halves the rate after each fifth of `steps`; `cosine` glides from it to zero.
       * @default constant
       * @enum {string}
       */
      schedule?: "constant" | "step" | "cosine";
      /**
       * Noise
       * @description Deviation of Gaussian noise added to the gradient; it fades to zero by 80% of `steps`.
       * @default 0
       */
      noise?: number;
    };
    /** Outcome */
    Outcome: {
      /**
       * Status
       * @enum {string}
       */
      status:
        | "global_minimum"
        | "local_minimum"
        | "saddle"
        | "plateau"
        | "no_minimum"
        | "oscillating"
        | "diverged"
        | "unfinished";
      /**
       * Message
       * @description One or two plain sentences, ready to show.
       */
      message: string;
      /** Step */
      step: number;
      /** Weights */
      weights: number[];
      /** Loss */
      loss: number;
      /** Test Loss */
      test_loss: number | null;
      /** Learning Rate */
      learning_rate: number;
      raw: components["schemas"]["Raw"];
      /** Proven */
      proven: boolean;
      /** @description Weights with a lower error: the witness of a trap. */
      better: components["schemas"]["Point"] | null;
      /**
       * Condition
       * @description The Hessian's condition number in the well that the run is in or heading for.
       */
      condition: number | null;
      /**
       * Max Learning Rate
       * @description 2 / λmax in that well.
       */
      max_learning_rate: number | null;
      /** Notes */
      notes: string[];
    };
    /**
     * Overview
     * @description `POST /api/overview`: what is known of a problem before any training.
     */
    Overview: {
      /**
       * Table
       * @description Send this in place of `inputs` and `targets`.
       */
      table: string;
      /**
       * Rows
       * @description How many rows are trained on.
       */
      rows: number;
      /**
       * Test Rows
       * @description The rows held out, counted from 0.
       */
      test_rows: number[];
      /**
       * Window
       * @description The automatic window; null with only one trained weight.
       */
      window: number[][] | null;
      best: components["schemas"]["Best"];
      /** @description At `best`. */
      curvature: components["schemas"]["Curvature"];
      transform: components["schemas"]["Transform"];
      curve: components["schemas"]["Curve"];
      /**
       * Troughs
       * @description For each of the table's first 1,000 rows, the net at which its error is zero, if any.
       */
      troughs: (number | null)[];
      /**
       * Notes
       * @description Plain sentences, such as that centring without a bias changes what can be fitted.
       */
      notes: string[];
    };
    /** OverviewRequest */
    OverviewRequest: {
      problem: components["schemas"]["Problem"];
    };
    /**
     * PathPlane
     * @description `POST /api/plane` Experiment: the plane of the path's first two principal components.
     */
    PathPlane: {
      /** @description It passes through the path's last step. Its axes are orthonormal. */
      plane: components["schemas"]["Plane"];
      /**
       * Explained
       * @description The share of the path's variance along each axis.
       */
      explained: number[];
      /**
       * Window
       * @description Frames the path.
       */
      window: number[][];
    };
    /**
     * Plane
     * @description The point (x, y) stands for the weights `origin + x · x_axis + y · y_axis`.
     */
    Plane: {
      /** Origin */
      origin: number[];
      /** X Axis */
      x_axis: number[];
      /** Y Axis */
      y_axis: number[];
    };
    /** Point */
    Point: {
      /** Weights */
      weights: number[];
      /** Loss */
      loss: number;
    };
    /**
     * Preset
     * @description `GET /api/presets` gives a list of these; the first opens the page.
     */
    Preset: {
      /** Name */
      name: string;
      /** Title */
      title: string;
      /** About */
      about: string;
      /**
       * Group
       * @enum {string}
       */
      group: "traps" | "stuck" | "scaling" | "data";
      /** Credit */
      credit: string | null;
      /** Window */
      window: number[][] | null;
      experiment: components["schemas"]["Experiment"];
    };
    /**
     * Problem
     * @description A neuron and the rows that it should fit. Give `inputs` and `targets`, or `table`.
     */
    Problem: {
      /**
       * Inputs
       * @description Rows of numbers.
       */
      inputs?: number[][] | null;
      /**
       * Targets
       * @description One number per row.
       */
      targets?: number[] | null;
      /**
       * Table
       * @description The server's name for rows that it has seen. If it has forgotten them the reply is 409,
       *     of type `unknown_table`: send `inputs` and `targets` again.
       */
      table?: string | null;
      /**
       * Activation
       * @enum {string}
       */
      activation: "linear" | "logistic" | "tanh" | "relu" | "softplus";
      /**
       * Bias
       * @description When true, the bias is the last entry of every weight vector.
       */
      bias: boolean;
      /**
       * Loss
       * @default squared
       * @enum {string}
       */
      loss?: "squared" | "cross_entropy";
      /**
       * Shift
       * @description One number per input: x becomes (x − shift) · scale, before `scaling`.
       */
      shift?: number[] | null;
      /** Scale */
      scale?: number[] | null;
      /**
       * Scaling
       * @default none
       * @enum {string}
       */
      scaling?: "none" | "center" | "standardize" | "whiten";
      /**
       * Weight Decay
       * @default 0
       */
      weight_decay?: number;
      /**
       * Held
       * @description One entry per weight: a number holds that weight fixed there, null trains it. Weight
       *     vectors keep their full length; gradients, Hessians and windows cover the trained weights.
       */
      held?: (number | null)[] | null;
      /**
       * Skip
       * @description Rows that are switched off, counted from 0.
       * @default []
       */
      skip?: number[];
      /**
       * Holdout
       * @description The share of rows kept out of training, to measure `test_loss` on.
       * @default 0
       */
      holdout?: number;
      /**
       * Holdout Seed
       * @default 0
       */
      holdout_seed?: number;
      /**
       * Names
       * @description The inputs' names, for labels and exports.
       */
      names?: string[] | null;
      /** Target Name */
      target_name?: string | null;
    };
    /**
     * Raw
     * @description The neuron in the data's own units.
     */
    Raw: {
      /** Weights */
      weights: number[];
      /** Bias */
      bias: number;
    };
    /**
     * Refusal
     * @description The body of every 4xx and 5xx reply.
     */
    Refusal: {
      /** Detail */
      detail: components["schemas"]["Fault"][];
    };
    /** Remedy */
    Remedy: {
      /**
       * Name
       * @enum {string}
       */
      name:
        | "baseline"
        | "momentum"
        | "adam"
        | "row_by_row"
        | "noise"
        | "restarts"
        | "small_start"
        | "scaled_inputs"
        | "cross_entropy";
      /** Title */
      title: string;
      /**
       * About
       * @description What was changed, or why it does not apply.
       */
      about: string;
      /**
       * Effect
       * @description Against the baseline: by `share` or, if that is level, by `arrived`. A difference
       *     that chance could explain is `no_change`.
       * @enum {string}
       */
      effect: "helps" | "no_change" | "hurts" | "not_applicable";
      /**
       * Share
       * @description Of starts that end in the best minimum's basin.
       */
      share: number | null;
      /**
       * Arrived
       * @description Of starts that also came to rest there.
       */
      arrived: number | null;
      /**
       * Work
       * @description Row gradients computed per start until it came to rest or ended, on average.
       */
      work: number | null;
      /**
       * @description The experiment with this remedy applied, ready to post. For `scaled_inputs` the start is
       *     moved with the inputs, so the page needs a new window.
       */
      experiment: components["schemas"]["Experiment"] | null;
    };
    /**
     * Row
     * @description The figures of one row's own error.
     */
    Row: {
      /**
       * Index
       * @description In the table, counted from 0.
       */
      index: number;
      /**
       * X
       * @description The inputs as the neuron sees them, shifted and scaled.
       */
      x: number[];
      /** Target */
      target: number;
      /** Net */
      net: number;
      /** Y */
      y: number;
      /** Loss */
      loss: number;
      /**
       * De Dy
       * @description Null where cross-entropy's overflows; `dE_dnet` stays finite.
       */
      dE_dy: number | null;
      /** Dy Dnet */
      dy_dnet: number;
      /** De Dnet */
      dE_dnet: number;
      /**
       * De Dw
       * @description One per weight, the bias last.
       */
      dE_dw: number[];
      /** De Dx */
      dE_dx: number[];
    };
    /**
     * Run
     * @description `POST /api/train`: the recorded steps, as columns. `Accept: text/csv` gives them as CSV.
     */
    Run: {
      /** Step */
      step: number[];
      /** Weights */
      weights: number[][];
      /** Loss */
      loss: number[];
      /** Test Loss */
      test_loss: number[] | null;
      outcome: components["schemas"]["Outcome"];
    };
    /**
     * Section
     * @description `POST /api/section`: the error along a line, running a little past both ends.
     */
    Section: {
      /**
       * Position
       * @description 0 at `start` and 1 at `end`.
       */
      position: number[];
      /** Loss */
      loss: number[];
      /** Start Loss */
      start_loss: number;
      /** End Loss */
      end_loss: number;
      /** @description The highest point between the ends. */
      peak: components["schemas"]["Point"];
      /** Peak Position */
      peak_position: number;
      /**
       * Barrier
       * @description How far the error climbs above `start_loss` on the way.
       */
      barrier: number;
    };
    /** SectionRequest */
    SectionRequest: {
      problem: components["schemas"]["Problem"];
      /** Start */
      start: number[];
      /** End */
      end: number[];
      /**
       * Resolution
       * @default 241
       */
      resolution?: number;
    };
    /** StreamEnd */
    StreamEnd: {
      /**
       * Type
       * @default end
       * @constant
       */
      type: "end";
      outcome: components["schemas"]["Outcome"];
    };
    /** StreamStart */
    StreamStart: {
      /**
       * Type
       * @default start
       * @constant
       */
      type: "start";
      /** Start */
      start: number[];
      /** Learning Rate */
      learning_rate: number;
      /** Steps */
      steps: number;
    };
    /** StreamStep */
    StreamStep: {
      /**
       * Type
       * @default step
       * @constant
       */
      type: "step";
      /** Step */
      step: number;
      /** Weights */
      weights: number[];
      /** Loss */
      loss: number;
      /**
       * Test Loss
       * @description Present only when rows are held out.
       */
      test_loss: number | null;
    };
    /**
     * Surface
     * @description `POST /api/surface`.
     *
     *     With `Accept: application/octet-stream` the reply is, little-endian: a uint32 length; that
     *     many bytes of JSON, `{window, resolution, low, high}`, padded so that what follows is aligned
     *     to 4 bytes; then `(loss − low) / (high − low)` as float32, row by row from `y_low`.
     */
    Surface: {
      /** X */
      x: number[];
      /** Y */
      y: number[];
      /**
       * Loss
       * @description Indexed `loss[iy][ix]`.
       */
      loss: number[][];
      plane: components["schemas"]["Plane"];
    };
    /**
     * SurfaceRequest
     * @description `POST /api/surface` and `POST /api/gradients` take this.
     */
    SurfaceRequest: {
      problem: components["schemas"]["Problem"];
      /**
       * Window
       * @description `[[x_low, x_high], [y_low, y_high]]`. Left out, it frames the minima.
       */
      window?: [
        [
          number,
          number,
        ],
        [
          number,
          number,
        ],
      ] | null;
      /**
       * Resolution
       * @description Points per side, both ends included.
       * @default 128
       */
      resolution?: number;
      /** @description Left out, the first two trained weights, with any others at the best weights known. */
      plane?: components["schemas"]["Plane"] | null;
    };
    /**
     * Sweep
     * @description `POST /api/rate-sweep`: how the same run ends at each learning rate.
     */
    Sweep: {
      /** Learning Rate */
      learning_rate: number[];
      /** Loss */
      loss: number[];
      /** Status */
      status: (
        | "global_minimum"
        | "local_minimum"
        | "saddle"
        | "plateau"
        | "no_minimum"
        | "oscillating"
        | "diverged"
        | "unfinished"
      )[];
      /** Step */
      step: number[];
      /**
       * Max Learning Rate
       * @description 2 / λmax at the best minimum, as in `/api/overview`.
       */
      max_learning_rate: number | null;
    };
    /** SweepRequest */
    SweepRequest: {
      experiment: components["schemas"]["Experiment"];
      /**
       * Learning Rates
       * @description Left out, 49 rates from far below the largest stable rate to well above it.
       */
      learning_rates?: number[] | null;
    };
    /**
     * Term
     * @description One of the optimiser's own quantities, per weight.
     */
    Term: {
      /**
       * Name
       * @enum {string}
       */
      name: "noise" | "velocity" | "mean" | "mean_square" | "sum_of_squares" | "damping";
      /** Values */
      values: number[];
    };
    /**
     * Transform
     * @description The neuron sees `(x - offset) @ matrix`.
     */
    Transform: {
      /** Offset */
      offset: number[];
      /** Matrix */
      matrix: number[][];
    };
    /**
     * Update
     * @description Every list has one entry per weight; a held weight's is 0.
     */
    Update: {
      /**
       * Learning Rate
       * @description At this step, after the schedule.
       */
      learning_rate: number;
      /**
       * Mean
       * @description The mean of the batch's `dE_dw`.
       */
      mean: number[];
      /**
       * Decay
       * @description Weight decay's part of the gradient.
       */
      decay: number[];
      /**
       * Gradient
       * @description What the optimiser is given: `mean` + `decay` + any noise.
       */
      gradient: number[];
      /**
       * Terms
       * @description As they stand after taking in this gradient.
       */
      terms: components["schemas"]["Term"][];
      /**
       * Change
       * @description Δw.
       */
      change: number[];
      /**
       * Weights
       * @description The next step's.
       */
      weights: number[];
    };
    /**
     * WaysOut
     * @description `POST /api/ways-out`: each remedy, tried from the same starts.
     */
    WaysOut: {
      /** Starts */
      starts: number;
      baseline: components["schemas"]["Remedy"];
      /** Remedies */
      remedies: components["schemas"]["Remedy"][];
    };
    /** WaysOutRequest */
    WaysOutRequest: {
      experiment: components["schemas"]["Experiment"];
      /**
       * Window
       * @description The starts are drawn from here, by `experiment.seed`.
       */
      window?: [
        [
          number,
          number,
        ],
        [
          number,
          number,
        ],
      ] | null;
      /**
       * Starts
       * @default 400
       */
      starts?: number;
    };
  };
  responses: never;
  parameters: never;
  requestBodies: never;
  headers: never;
  pathItems: never;
}
export type $defs = Record<string, never>;
export type operations = Record<string, never>;
