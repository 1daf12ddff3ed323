//! Keeps other web sites from using the server, and the page from using anything but the server.

use axum::extract::Request;
use axum::http::header::{
    CACHE_CONTROL, CONTENT_LENGTH, CONTENT_SECURITY_POLICY, HOST, ORIGIN, X_CONTENT_TYPE_OPTIONS,
};
use axum::http::{HeaderMap, StatusCode};
use axum::middleware::Next;
use axum::response::IntoResponse;
use dilaram_web_core::check_size;

use crate::routes::{Refused, refused};

const POLICY: &str =
    "default-src 'self'; img-src 'self' blob:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

pub async fn guard(request: Request, next: Next) -> impl IntoResponse {
    let response = match admit(request.headers()) {
        Ok(()) => next.run(request).await,
        Err(refusal) => refusal.into_response(),
    };
    let headers =
        [(CONTENT_SECURITY_POLICY, POLICY), (X_CONTENT_TYPE_OPTIONS, "nosniff"), (CACHE_CONTROL, "no-store")];
    (headers, response)
}

fn admit(headers: &HeaderMap) -> Result<(), Refused> {
    let header = |name| headers.get(name).map(|value| value.to_str().unwrap_or_default());
    let host = header(HOST).unwrap_or_default();
    if !is_loopback(host) {
        return Err((StatusCode::FORBIDDEN, "the Host must be 127.0.0.1 or localhost".into()));
    }
    if header(ORIGIN).is_some_and(|origin| origin.strip_prefix("http://") != Some(host)) {
        return Err((StatusCode::FORBIDDEN, "the Origin must be the board's own page".into()));
    }
    let length = header(CONTENT_LENGTH).and_then(|length| length.parse().ok());
    check_size(length.unwrap_or_default()).map_err(refused)
}

/// Any port will do, so that the page works through a forwarded one.
fn is_loopback(host: &str) -> bool {
    let (name, port) = host.split_once(':').unwrap_or((host, "80"));
    (name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost")) && port.parse::<u16>().is_ok()
}
