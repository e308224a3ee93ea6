-- The first k different concepts, with `flags` added to each. Only the first can be `auto`: when it has no
-- flag, and is both likely and near enough.
create or replace function _termvec_decide(candidates _candidate_row[], flags text[], k integer)
returns _candidate_row[]
language plpgsql immutable parallel safe as $$
declare
    safe_confidence constant double precision := 0.9;
    safe_score constant double precision := 0.85;  -- Further off, a clear winner may only be the least bad.
    decided _candidate_row[] := '{}';
    seen integer[] := '{}';
    candidate _candidate_row;
    flag text;
begin
    foreach candidate in array candidates loop
        continue when candidate.concept_id = any (seen);
        foreach flag in array flags loop
            candidate.flags := array_remove(candidate.flags, flag) || flag;
        end loop;
        if seen <> '{}' and not candidate.flags && '{composite}' then
            candidate.confidence := least(candidate.confidence, decided[1].confidence, 1 - decided[1].confidence);
        end if;
        if candidate.flags = '{}'
            and (seen <> '{}' or candidate.confidence < safe_confidence or candidate.score < safe_score)
        then
            candidate.flags := '{low_confidence}';
        end if;
        candidate.decision := case when candidate.flags = '{}' then 'auto' else 'review' end;
        decided := decided || candidate;
        seen := seen || candidate.concept_id;
        exit when cardinality(seen) = k;
    end loop;
    return decided;
end
$$;
