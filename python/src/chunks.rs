//! Feeds a Python iterator of `bytes` to the PGN and EPD readers, and turns their errors into exceptions.

use std::io::{self, Cursor, Read};
use std::sync::{Arc, Mutex};

use dilaram_movegen::pgn::{Error, ErrorKind};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyIterator};

use crate::values::{Object, value_error};

const NEVER_POISONED: &str = "nothing panics while it holds the lock";

pub type Input = Box<dyn Read + Send + Sync>;

/// An iterator of `bytes` as a stream. An exception that it raises is kept, to be raised again unchanged.
pub struct Chunks {
    iterator: Py<PyIterator>,
    current: Cursor<Vec<u8>>,
    exception: Arc<Mutex<Option<PyErr>>>,
}

impl Chunks {
    fn next(&self, py: Python) -> PyResult<Option<Vec<u8>>> {
        let chunk = self.iterator.bind(py).clone().next().transpose()?;
        chunk.map(|chunk| Ok(chunk.cast::<PyBytes>()?.as_bytes().to_vec())).transpose()
    }
}

impl Read for Chunks {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.current.position() == self.current.get_ref().len() as u64 {
            match Python::attach(|py| self.next(py)) {
                Ok(Some(chunk)) => self.current = Cursor::new(chunk),
                Ok(None) => break,
                Err(exception) => {
                    *self.exception.lock().expect(NEVER_POISONED) = Some(exception);
                    return Err(io::ErrorKind::Other.into());
                }
            }
        }
        self.current.read(buffer)
    }
}

/// Reports what goes wrong in a reader of [`Chunks`].
pub struct Faults {
    exception: Arc<Mutex<Option<PyErr>>>,
    /// What an error says in place of "UTF-8": the file's encoding, and how to choose another.
    encoding_advice: String,
}

impl Faults {
    pub fn watching(iterator: Py<PyIterator>, encoding_advice: String) -> (Self, Chunks) {
        let exception = Arc::default();
        let chunks = Chunks { iterator, current: Cursor::default(), exception: Arc::clone(&exception) };
        (Self { exception, encoding_advice }, chunks)
    }

    /// What a reader gave, for Python. A bad record's error is returned, so that reading can go on.
    pub fn convert<'py, T>(
        &self,
        py: Python<'py>,
        next: Option<Result<T, Error>>,
        convert: impl FnOnce(T) -> PyResult<Object<'py>>,
    ) -> PyResult<Option<Object<'py>>> {
        if let Some(exception) = self.exception.lock().expect(NEVER_POISONED).take() {
            return Err(exception);
        }
        let error = match next.transpose() {
            Ok(record) => return record.map(convert).transpose(),
            Err(error) if error.kind() == ErrorKind::Encoding => {
                value_error(error.to_string().replacen("UTF-8", &self.encoding_advice, 1))
            }
            Err(error) => value_error(error),
        };
        Ok(Some(error.into_value(py).into_bound(py).into_any()))
    }
}
