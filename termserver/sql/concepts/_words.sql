-- A normalised text's words as the search index holds them, cut to a length that it can hold.
create or replace function _words(normalised text)
returns text[]
language sql immutable parallel safe
return string_to_array(
    case when octet_length(normalised) < 800 then normalised
         else regexp_replace(normalised, '([^ ]{200})[^ ]+', '\1', 'g') end,
    ' '
);
