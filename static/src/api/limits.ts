/** The server's limits, which it writes into the page. */
const { maxSteps, maxWork, maxResolution } = document.documentElement.dataset;

export const MAX_STEPS = Number(maxSteps);
/** Multiply-adds in one request. */
export const MAX_WORK = Number(maxWork);
export const MAX_RESOLUTION = Number(maxResolution);
