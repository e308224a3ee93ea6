-- A vector times a number, which pgvector has no operator for.
create or replace function _termvec_scaled(embedding vector, factor double precision)
returns vector
language sql immutable parallel safe
return embedding * array_fill(factor::real, array[256])::vector;
