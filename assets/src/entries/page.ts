// Runs on every page, and only starts each feature.
import { startSims } from "../sim/start";

startSims();
