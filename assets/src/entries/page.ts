// Runs on every page, and only starts each feature.

import { startDownloads } from "../downloads";
import { startHeightReports } from "../embed/frame";
import { startExercises } from "../exercises/start";
import { startMasthead } from "../masthead";
import { startOffline } from "../offline/offline";
import { adoptFormerWork } from "../progress/store";
import { startForwarding } from "../reading/forwarding";
import { offerPlace } from "../reading/place";
import { startPreviews } from "../reading/previews";
import { startSidebar } from "../reading/sidebar";
import { startScrollers } from "../scrollers";
import { startSearch } from "../search/start";
import { showWhenSettled } from "../settle";
import { startSims } from "../sim/start";
import { startSlides } from "../slides/start";

startForwarding();
adoptFormerWork();
startMasthead();
startSidebar();
offerPlace();
startPreviews();
startScrollers();
startSlides(startSims());
startSearch();
startOffline();
startDownloads();
startHeightReports();
startExercises();
showWhenSettled();
