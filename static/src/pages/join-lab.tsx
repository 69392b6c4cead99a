/** The lab on an attendee's phone. It is most of the page's code, so it is fetched after the join form. */
import { useEffect, useState } from "preact/hooks";
import { retryAll } from "../state/server/connection.ts";
import { lessonPlace } from "../state/lessons/staging.ts";
import { checking } from "../state/lessons/task.ts";
import { setRequestGap } from "../state/server/resource.ts";
import { exploring } from "../state/room/drafts.ts";
import { awaitingStep, followRoom, roomStep } from "../state/room/following.ts";
import { doHomework, guessing, ownChoice, predict, stepOnShow } from "../state/room/homework.ts";
import { markInRoom } from "../state/room/marking.ts";
import { guessEarly, guessInRoom } from "../state/room/predictions.ts";
import { onReconnection, poll } from "../state/room/session.ts";
import { Failure } from "../ui/panel.tsx";
import { Guess } from "../views/lessons/card.tsx";
import { HomeworkList, HomeworkSteps } from "../views/room/homework.tsx";
import { LessonPlayer } from "./lesson-player.tsx";
import { RoomLab } from "./room-lab.tsx";

export function AttendeeLab() {
  const [ready, setReady] = useState(false);
  useEffect(() => {
    const stop = followRoom();
    setReady(true);
    return stop;
  }, []);
  const [place, failure] = [lessonPlace.value, awaitingStep.value && roomStep.failure.value];
  // A step stays on show until the next has come.
  if (!ready || failure || (awaitingStep.value && !place)) {
    return (
      <main class="room-entry">
        {failure
          ? <Failure text={failure} onRetry={roomStep.retry} />
          : <p class="quiet">Loading…</p>}
      </main>
    );
  }
  if (!place) return <RoomLab whole={exploring.value} />;
  const question = !poll.value && <Guess chosen={guessInRoom(place)} onChoose={guessEarly} />;
  return <LessonPlayer question={question} guessAt={guessInRoom} />;
}

function HomeworkStep() {
  const failure = guessing.failure.value;
  const question = (
    <>
      <Guess chosen={ownChoice(lessonPlace.value!)} onChoose={predict} />
      {failure && <Failure text={failure} onRetry={guessing.retry} />}
    </>
  );
  return (
    <LessonPlayer question={question} guessAt={ownChoice}>
      <HomeworkSteps />
    </LessonPlayer>
  );
}

export function Homework() {
  useEffect(doHomework, []);
  return stepOnShow.value ? <HomeworkStep /> : <HomeworkList />;
}

markInRoom();
// A class that drags flat out would swamp the server and the Wi-Fi.
setRequestGap(100);
onReconnection(() => {
  retryAll();
  checking.retry();
});
