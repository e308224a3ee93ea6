-- The parts of a phrase that lists several things. A slash between single letters is shorthand, as in r/o,
-- and the comma of 2,4-D or N,N-dimethyl is part of a name.
create or replace function _termvec_parts(phrase text)
returns text[]
language sql immutable parallel safe
return regexp_split_to_array(
    lower(phrase),
    ',(?=\s|[[:alpha:]]{2})|[;&]|\s\+\s|(?<=\w\w)\s*/\s*(?=\w\w)|\s(and|or|plus|with|as well as|y|con)\s');
