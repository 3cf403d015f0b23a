//! What a finished job can be asked for.

use std::sync::Arc;

use axum::Json;
use axum::extract::rejection::QueryRejection;
use axum::extract::{Path, Query, State};
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use contactrules::formats::{Format, Layout};
use contactrules::predictor::Detail;
use contactrules::study::ReportFormat;
use serde::Deserialize;

use crate::job::{self, Finished};
use crate::refusal::Refusal;
use crate::routes::Shared;

type Reply = Result<Response, Refusal>;

/// Does `work` on a thread of its own, so that other requests are answered meanwhile.
async fn with_results(
    shared: &Shared,
    id: &str,
    work: impl FnOnce(&Finished) -> Reply + Send + 'static,
) -> Reply {
    let state = shared.queue.find(id)?.0.state.borrow().clone();
    let finished = match state {
        job::State::Done(finished) => finished,
        job::State::Failed(error) => return Err(Refusal::new(StatusCode::CONFLICT, error)),
        _ => return Err(Refusal::new(StatusCode::CONFLICT, "the job has not finished")),
    };
    // The turn moves into the work, which goes on even if the client leaves.
    let turn = Arc::clone(&shared.writers).acquire_owned().await;
    let reply = tokio::task::spawn_blocking(move || (work(&finished), drop(turn)).0).await;
    reply.map_err(|error| Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, error))?
}

fn file(
    finished: &Finished,
    disposition: &str,
    (suffix, kind): (&str, &'static str),
    bytes: Vec<u8>,
) -> Response {
    // An id has no quote or slash, but it may have letters that a header cannot.
    let name = finished.answer.target.replace(|own: char| !own.is_ascii(), "_");
    let disposition = format!("{disposition}; filename=\"{name}.{suffix}\"");
    ([(header::CONTENT_TYPE, kind)], [(header::CONTENT_DISPOSITION, disposition)], bytes)
        .into_response()
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Listing {
    format: Option<String>,
    top: Option<usize>,
    threshold: Option<f32>,
}

pub async fn contacts(
    State(shared): State<Arc<Shared>>,
    Path(id): Path<String>,
    listing: Result<Query<Listing>, QueryRejection>,
) -> Reply {
    let Listing { format, top, threshold } = listing?.0;
    let format = format.map_or(Ok(Format::Json), |name| name.parse())?;
    with_results(&shared, &id, move |finished| {
        let (mut bytes, native) =
            (Vec::new(), finished.native.as_ref().filter(|_| format.is_for_viewer()));
        finished
            .answer
            .write(&mut bytes, Layout { format, top, threshold, native })
            .map_err(Refusal::bad)?;
        let kind = match format {
            Format::Json => "application/json",
            Format::Npy => "application/octet-stream",
            _ => "text/plain; charset=utf-8",
        };
        Ok(file(finished, "attachment", (format.suffix(), kind), bytes))
    })
    .await
}

pub async fn residues(State(shared): State<Arc<Shared>>, Path(id): Path<String>) -> Reply {
    with_results(&shared, &id, |finished| Ok(Json(finished.study.residues()).into_response())).await
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Question {
    i: usize,
    j: usize,
    top: Option<usize>,
}

pub async fn explain(
    State(shared): State<Arc<Shared>>,
    Path(id): Path<String>,
    question: Result<Query<Question>, QueryRejection>,
) -> Reply {
    let Question { i, j, top } = question?.0;
    let detail = top.map_or(Detail::WHOLE, Detail::readable);
    with_results(&shared, &id, move |finished| {
        Ok(Json(finished.study.explain(i, j, detail)?).into_response())
    })
    .await
}

pub async fn report(
    State(shared): State<Arc<Shared>>,
    Path((id, name)): Path<(String, String)>,
) -> Reply {
    let (format, kind) = match name.as_str() {
        "report.html" => (ReportFormat::Html, ("html", "text/html; charset=utf-8")),
        "report.svg" => (ReportFormat::Svg, ("svg", "image/svg+xml")),
        "report.png" => (ReportFormat::Png, ("png", "image/png")),
        _ => return Err(Refusal::new(StatusCode::NOT_FOUND, "a job has no such result")),
    };
    with_results(&shared, &id, move |finished| {
        let bytes =
            finished.study.report(&finished.answer, finished.native.as_ref(), None, format)?;
        let mut response = file(finished, "inline", kind, bytes);
        // It holds users' names, so it gets none of this origin's rights.
        let sandbox = HeaderValue::from_static("sandbox allow-scripts");
        response.headers_mut().insert(header::CONTENT_SECURITY_POLICY, sandbox);
        Ok(response)
    })
    .await
}
