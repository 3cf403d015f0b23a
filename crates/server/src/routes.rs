//! The addresses, and those of them that deal with the queue.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::multipart::MultipartRejection;
use axum::extract::rejection::QueryRejection;
use axum::extract::{DefaultBodyLimit, Multipart, Path, Query, State};
use axum::http::{StatusCode, header};
use axum::response::{Html, IntoResponse};
use axum::routing::{get, post};
use axum::{Json, Router, middleware};
use contactrules::formats::Format;
use contactrules::report::STYLE;
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::sync::Semaphore;
use tokio::time::timeout;

use crate::guard::{self, Hosts};
use crate::job::{self, STEPS};
use crate::queue::Queue;
use crate::refusal::Refusal;
use crate::upload::Upload;
use crate::{Settings, results};

/// A stalled upload must not hold its place in the queue for ever.
const UPLOAD_TIME: Duration = Duration::from_secs(300);
const LONGEST_WAIT: Duration = Duration::from_secs(600);
const RESULTS_AT_ONCE: usize = 2;

pub struct Shared {
    pub queue: Arc<Queue>,
    /// Bounds the memory that drawing and writing results take.
    pub writers: Arc<Semaphore>,
    max_upload: usize,
}

pub fn router(queue: Arc<Queue>, hosts: Arc<Hosts>, settings: &Settings) -> Router {
    let writers = Arc::new(Semaphore::new(RESULTS_AT_ONCE));
    let fixed = |kind, text| get(([(header::CONTENT_TYPE, kind)], text));
    let policy = [(header::CONTENT_SECURITY_POLICY, "default-src 'self'; img-src data:")];
    Router::new()
        .route("/", get((policy, Html(include_str!("../page/form.html")))))
        .route("/form.js", fixed("text/javascript; charset=utf-8", include_str!("../page/form.js")))
        .route("/form.css", fixed("text/css", include_str!("../page/form.css")))
        .route("/style.css", fixed("text/css; charset=utf-8", STYLE))
        .route("/api", get(describe))
        .route("/api/jobs", post(submit))
        .route("/api/jobs/{id}", get(status).delete(delete))
        .route("/api/jobs/{id}/contacts", get(results::contacts))
        .route("/api/jobs/{id}/residues", get(results::residues))
        .route("/api/jobs/{id}/explain", get(results::explain))
        .route("/api/jobs/{id}/{report}", get(results::report))
        .fallback(async || Refusal::new(StatusCode::NOT_FOUND, "there is no such address"))
        .layer(DefaultBodyLimit::max(settings.max_upload))
        .layer(middleware::from_fn_with_state(hosts, guard::check))
        .with_state(Arc::new(Shared { queue, writers, max_upload: settings.max_upload }))
}

async fn describe(State(shared): State<Arc<Shared>>) -> Json<Value> {
    let models: Vec<_> = shared.queue.models.at_hand().into_iter().map(|own| own.name()).collect();
    Json(json!({
        "version": env!("CARGO_PKG_VERSION"),
        "models": models,
        "formats": Format::ALL.map(Format::name),
        "max_upload": shared.max_upload,
    }))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Patience {
    /// The seconds to wait for the job to end.
    #[serde(default)]
    wait: u32,
}

async fn submit(
    State(shared): State<Arc<Shared>>,
    patience: Result<Query<Patience>, QueryRejection>,
    form: Result<Multipart, MultipartRejection>,
) -> Result<impl IntoResponse, Refusal> {
    let (patience, form) = (patience?, form?);
    let upload = async {
        let late = |_| Refusal::new(StatusCode::REQUEST_TIMEOUT, "the upload took too long");
        let upload = timeout(UPLOAD_TIME, Upload::read(form)).await.map_err(late)?;
        let upload = upload.map_err(|refusal| match refusal.0 {
            status @ StatusCode::PAYLOAD_TOO_LARGE => {
                let limit = shared.max_upload >> 20;
                Refusal::new(status, format!("the upload is over the limit of {limit} MiB; compress it, or raise --max-upload"))
            }
            _ => refusal,
        })?;
        match upload.model.filter(|own| !shared.queue.models.at_hand().contains(own)) {
            Some(model) => {
                Err(Refusal::bad(format!("this server lacks the weights that {model} needs")))
            }
            None => Ok(upload),
        }
    };
    let id = shared.queue.add(upload).await?;
    let location = [(header::LOCATION, format!("/api/jobs/{id}"))];
    Ok((StatusCode::CREATED, location, status(State(shared), Path(id), Ok(patience)).await?))
}

async fn status(
    State(shared): State<Arc<Shared>>,
    Path(id): Path<String>,
    patience: Result<Query<Patience>, QueryRejection>,
) -> Result<Json<Value>, Refusal> {
    let wait = Duration::from_secs(patience?.wait.into()).min(LONGEST_WAIT);
    let mut changes = shared.queue.find(&id)?.0.state.subscribe();
    if !wait.is_zero() {
        drop(timeout(wait, changes.wait_for(job::State::has_ended)).await);
    }
    let (job, ahead) = shared.queue.find(&id)?;
    let mut status = match &*job.state.borrow() {
        job::State::Queued => json!({ "state": "queued", "ahead": ahead }),
        &job::State::Running(step) => {
            json!({ "state": "running", "step": STEPS[step], "done": step, "steps": STEPS.len() })
        }
        job::State::Failed(error) => json!({ "state": "failed", "error": error }),
        job::State::Done(finished) => json!({
            "state": "done",
            "target": finished.answer.target,
            "model": finished.answer.model,
            "evidence": finished.answer.evidence,
            "expected_precision": finished.answer.prediction().and_then(|own| own.expected_precision()),
        }),
    };
    (status["id"], status["notes"]) = (json!(id), json!(*job.notes()));
    Ok(Json(status))
}

async fn delete(
    State(shared): State<Arc<Shared>>,
    Path(id): Path<String>,
) -> Result<StatusCode, Refusal> {
    shared.queue.delete(&id).map(|()| StatusCode::NO_CONTENT)
}
